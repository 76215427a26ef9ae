#import "/core/document.typ": data, document, facts, hairline, ink, muted
#show: document.with(
  title: data.title,
  subtitle: data.subtitle,
  operator: data.operator,
  reference: data.number,
  simulated: data.simulated,
  banner: data.banner,
)

#let label(words) = text(size: 8.5pt, fill: muted, words)

#grid(
  columns: (1fr, 1fr),
  column-gutter: 18pt,
  row-gutter: 14pt,
  ..data.particulars.map(((name, value)) => [#label(name) \ #value]),
  ..data.parties.map(((name, lines)) => [
    #v(8pt)
    #label(name) \
    #(strong(lines.first()), ..lines.slice(1).map(line => [#line])).join(linebreak())
  ]),
)

#v(10pt)
#let sum(name, value) = (table.cell(colspan: 2, align: right, name), value)
#table(
  columns: (1fr, 22mm, 32mm),
  align: (left, right, right),
  inset: (x: 0pt, y: 6pt),
  stroke: none,
  ..data.headings.map(label),
  table.hline(stroke: hairline),
  ..data.item.map(cell => [#cell]),
  table.hline(stroke: hairline),
  ..data.taxes.map(((name, value)) => sum([#name], [#value])).flatten(),
  table.hline(stroke: 0.5pt + ink),
  ..sum(..data.total.map(strong)),
)

#facts(data.payment)

#data.note

#v(10pt)
#align(right, block(breakable: false)[#data.signature.first() #v(30pt) #label(data.signature.last())])
