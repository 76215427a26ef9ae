#import "/core/document.typ": badge, data, document, facts, muted, note
#show: document.with(
  title: data.title,
  subtitle: data.edition,
  operator: data.operator,
  simulated: data.simulated,
  banner: data.banner,
)

#let label(words) = block(above: 1.2em, below: 0.3em, sticky: true, text(size: 8pt, fill: muted, strong(upper(words))))

#text(size: 16pt, strong(data.name))

#note(data.summary, tone: data.tone)

#facts(data.checks.map(check => (check.title, badge(check.verdict, tone: check.tone))))

#if data.disputes.len() > 0 [
  = #data.headings.disputes
  #for rows in data.disputes { facts(rows) }
]

// A check stays on one page, unless it is too long for that.
#let together(body) = layout(page => block(
  breakable: measure(body, width: page.width).height > page.height / 2,
  width: 100%,
  body,
))

#for check in data.checks {
  v(1.4em)
  together[
    = #check.title #h(1fr) #badge(check.verdict, tone: check.tone)
    #label(data.headings.claimed)
    #facts(check.claimed)
    #label(data.headings.found)
    #facts(check.found)
  ]
}

= #data.headings.not_checked
#list(..data.not_checked)
