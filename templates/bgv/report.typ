#import "/core/document.typ": badge, data, document, facts, hairline, ink, muted, note, picture, tones
#set text(lang: data.language.split("-").first())
#show: document.with(
  title: data.title,
  subtitle: [#data.edition · #data.copy],
  operator: data.operator,
  reference: [#data.edition · #data.copy],
  simulated: data.simulated,
  banner: data.banner,
)

#let small(body) = text(size: 8.5pt, fill: muted, body)
#let caption(words) = text(size: 8pt, fill: muted, strong(upper(words)))
#let label(words) = block(above: 1.2em, below: 0.3em, sticky: true, caption(words))
#let ruled = table.with(
  inset: (x, _) => (y: 7pt, left: if x > 1 { 12pt } else { 0pt }, right: if x == 0 { 12pt } else { 0pt }),
  stroke: (_, y) => if y > 0 { (top: hairline) },
)

// It stays on one page, unless it is too long for that.
#let together(body) = layout(page => block(
  breakable: measure(body, width: page.width).height > page.height * 0.7,
  width: 100%,
  body,
))

#text(size: 16pt, strong(data.name))

#note(data.summary, tone: data.tone)

#if data.particulars.len() > 0 { facts(data.particulars) }

#block(breakable: false, above: 1.2em, grid(
  columns: (auto, 1fr),
  column-gutter: 16pt,
  align: horizon,
  picture(data.qr_code, width: 22mm, alt: data.headings.authenticity),
  [
    #strong(data.headings.authenticity) \
    #small[#data.headings.scan \ #link(data.authenticity_url)]

    #small(data.about_copy)
  ],
))

= #data.headings.results
#ruled(
  columns: (1fr, auto),
  ..data.checks.map(check => (
    if check.method == "" { check.title } else [#check.title \ #small(check.method)],
    align(right, badge(check.verdict, tone: check.tone)),
  )).flatten(),
)

#if data.disputes.len() > 0 {
  v(1.4em)
  together[
    = #data.headings.disputes
    #for rows in data.disputes { facts(rows) }
  ]
}

#v(1.4em)
#together[
  = #data.headings.not_checked
  #text(size: 9pt, list(..data.not_checked))
]

#let compared(rows) = ruled(
  columns: (30%, 1fr, 1fr),
  table.header(..(data.headings.detail, data.headings.claimed, data.headings.found).map(caption)),
  ..rows.map(row => (
    text(fill: muted, row.label),
    row.claimed,
    text(fill: tones.at(row.tone, default: ink), weight: if row.tone == "warning" { "bold" } else { "regular" }, row.found),
  )).flatten(),
)

#for check in data.checks {
  v(1.4em)
  together[
    #grid(columns: (1fr, auto), column-gutter: 12pt, align: horizon, heading(check.title), badge(check.verdict, tone: check.tone))
    #if check.compared.len() > 0 { compared(check.compared) } else if check.claimed.len() > 0 {
      label(data.headings.claimed)
      facts(check.claimed)
    }
    #label(data.headings.decision)
    #facts(check.found)
    #if check.reply.len() > 0 { note(facts(check.reply)) }
    #for caveat in check.caveats { note(text(size: 9pt, caveat)) }
  ]
}

#if data.annexes.len() > 0 [
  #pagebreak()
  = #data.headings.annexes
  #for annex in data.annexes {
    together[
      == #annex.title
      #facts(annex.rows)
    ]
    for (number, page) in annex.pages.enumerate(start: 1) {
      block(breakable: false, width: 100%)[
        #small[#annex.title · #number / #annex.pages.len()]
        #block(above: 0.8em, stroke: hairline, layout(area => {
          // As wide as the text, unless that would make it taller than a page.
          let wide = picture(page, width: area.width, alt: annex.title)
          if measure(wide).height > 230mm { picture(page, height: 230mm, alt: annex.title) } else { wide }
        }))
      ]
    }
    v(1.4em)
  }
]
