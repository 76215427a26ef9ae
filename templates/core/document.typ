// The A4 layout that every PDF shares. A template begins:
//
//   #import "/core/document.typ": badge, data, document, facts, note
//   #show: document.with(title: data.title, operator: data.operator, simulated: data.simulated)
//
// Strings from `data` are shown as they are. Never `eval` one, and import no package: that would use the network.

#let data = json(bytes(sys.inputs.data))

#let ink = rgb("#14201d")
#let green = rgb("#0f6b57") // what is good stays green, whatever the operator's colour
#let brand = data.at("brand", default: (accent: green, fill: green, logo: none, is_wordmark: false)) // `letterhead`
#let accent = rgb(brand.accent)
#let muted = rgb("#566661")
#let hairline = 0.5pt + rgb("#d5dedb")
#let tones = (good: green, warning: rgb("#855200"), bad: rgb("#a3261c"), neutral: muted)
#let tint(colour) = colour.lighten(90%)

#let scripts = (
  "Devanagari", "Bengali", "Gujarati", "Gurmukhi", "Kannada", "Malayalam", "Oriya", "Tamil", "Telugu",
  "Arabic", "Ol Chiki", "Meetei Mayek",
)

// A status, in one of the `tones`.
#let badge(label, tone: "neutral") = box(
  fill: tint(tones.at(tone)),
  radius: 3pt,
  inset: (x: 6pt),
  outset: (y: 3.5pt),
  text(size: 8.5pt, weight: "bold", fill: tones.at(tone), label),
)

// A table of (label, value) pairs.
#let facts(rows) = table(
  columns: (30%, 1fr),
  inset: (x, _) => (y: 7pt, left: 0pt, right: if x == 0 { 12pt } else { 0pt }),
  stroke: (_, y) => if y > 0 { (top: hairline) },
  ..rows.map(((label, value)) => (text(fill: muted)[#label], [#value])).flatten(),
)

// A paragraph set apart, such as a summary or what was not checked.
#let note(body, tone: "neutral") = block(width: 100%, fill: tint(tones.at(tone)), radius: 4pt, inset: 11pt, body)

// What `as_picture` or `as_qr_code` made.
#let picture(svg, ..options) = image(bytes(svg), format: "svg", ..options)

#let document(
  title: "",
  subtitle: none,
  operator: "",
  reference: none, // in the footer of every page
  simulated: false,
  banner: "Simulated: for demonstration only",
  body,
) = {
  set std.document(title: title, author: operator, date: none) // with no date, the same data gives the same file
  set text(font: ("Noto Sans", ..scripts.map(script => "Noto Sans " + script)), size: 10pt, fill: ink)
  set par(leading: 0.75em, spacing: 1.3em)
  set list(marker: text(fill: accent)[•])
  set page(
    paper: "a4",
    margin: (x: 22mm, top: 26mm, bottom: 24mm),
    background: place(top, if simulated {
      block(width: 100%, height: 11mm, fill: tones.warning, align(center + horizon, text(fill: white, strong(banner))))
    } else {
      rect(width: 100%, height: 3mm, fill: rgb(brand.fill))
    }),
    footer: context {
      set text(size: 8pt, fill: muted)
      grid(
        columns: (1fr, auto),
        inset: (top: 8pt),
        stroke: (top: hairline),
        if reference == none { operator } else [#operator · #reference],
        counter(page).display("1 / 1", both: true),
      )
    },
  )
  show heading: set block(above: 2em, below: 0.9em)
  show heading.where(level: 1): set text(size: 13pt, fill: accent)
  show heading.where(level: 2): set text(size: 11pt)
  show link: set text(fill: accent)
  // A long address or identifier would otherwise run off the page. Boxes let it break and still be copied whole.
  show regex("[!-~]{40,}"): word => word.text.clusters().map(box).join()

  let name = text(weight: "bold", fill: accent, operator)
  block(below: 16pt, if brand.logo == none { name } else {
    let logo = box(radius: 3pt, clip: true, picture(brand.logo, width: brand.logo_width * 1pt, alt: operator))
    grid(columns: (auto, 1fr), column-gutter: 8pt, align: horizon, logo, if brand.is_wordmark { align(right, name) } else { name })
  })
  block(below: 12pt, par(leading: 0.5em, text(size: 24pt, weight: "bold", title)))
  if subtitle != none { block(text(size: 11pt, fill: muted, subtitle)) }
  v(8pt)
  body
}
