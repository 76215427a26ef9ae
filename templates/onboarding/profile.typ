// The company's own document, to send to a customer, so it does not use the operator's letterhead.
#import "/core/document.typ": accent, data, ink, muted, picture, scripts

#set document(title: data.title, author: data.title, date: none)
#set text(font: ("Noto Sans", ..scripts.map(script => "Noto Sans " + script)), size: 10pt, fill: ink)
#set par(leading: 0.7em, spacing: 1em)
#set list(marker: text(fill: accent)[•], spacing: 0.95em)
#set page(paper: "a4", margin: (x: 20mm, top: 18mm, bottom: 20mm), footer: context {
  set text(size: 8pt, fill: muted)
  grid(columns: (1fr, auto), data.title, counter(page).display("1 / 1", both: true))
})
#show heading: set text(size: 12pt, fill: accent)
#show heading: set block(above: 1.7em, below: 0.9em)
#show regex("[!-~]{40,}"): word => word.text.clusters().map(box).join() // or it would run off the page

// "Name: description", as products and contacts are written.
#let parts(claim) = {
  let found = claim.text.match(regex("^([^:]{1,60}): (.+)$"))
  if found == none { (none, claim.text) } else { found.captures }
}
#let item(claim) = {
  let (name, rest) = parts(claim)
  if name == none { rest } else [#strong(name + ":") #rest]
}
#let prose(claims) = if claims.len() > 0 { par(claims.map(claim => claim.text).join(" ")) }
#let points(claims) = if claims.len() > 4 and claims.all(claim => claim.text.clusters().len() <= 42) {
  let halves = claims.chunks(calc.ceil(claims.len() / 2))
  grid(columns: (1fr, 1fr), gutter: 16pt, ..halves.map(half => list(..half.map(item))))
} else {
  list(..claims.map(item))
}

#grid(
  columns: (1fr, auto),
  align: horizon,
  gutter: 18pt,
  {
    block(below: 11pt, par(leading: 0.45em, text(size: 24pt, weight: "bold", data.title)))
    text(size: 11pt, fill: muted, data.subtitle)
  },
  if data.logo != none {
    context {
      let (width, height) = measure(picture(data.logo))
      picture(data.logo, width: calc.min(50mm, 22mm * (width / height), width * 0.75))
    }
  },
)
#block(above: 14pt, below: 18pt, line(length: 100%, stroke: 1.2pt + accent))

#for section in data.sections.filter(section => not section.is_contact) {
  let opening = section.claims.filter(claim => claim.is_opening)
  let rest = section.claims.filter(claim => not claim.is_opening)
  if opening.len() > 0 {
    block(below: 1.3em, text(size: 12pt, prose(opening)))
  } else {
    heading(section.title)
  }
  if section.is_prose and rest.all(claim => claim.text.match(regex("[.!?।”]$")) != none) { prose(rest) } else { points(rest) }
}

#let contacts = data.sections.filter(section => section.is_contact)
#if contacts.len() > 0 {
  let claims = contacts.map(section => section.claims).join()
  let is_long = claims.map(claim => claim.text.len() + 80).sum() > 2500
  block(above: 2em, width: 100%, fill: luma(246), radius: 4pt, inset: 14pt, breakable: is_long, sticky: true, {
    heading(contacts.first().title)
    grid(
      columns: (auto, 1fr),
      column-gutter: 16pt,
      row-gutter: 0.9em,
      ..claims.map(parts).map(((name, rest)) => if name == none { grid.cell(colspan: 2, rest) } else { (text(fill: muted, name), rest) }).flatten(),
    )
  })
}

#block(above: 1.6em, text(size: 7.5pt, fill: muted, {
  data.approved
  if data.sources.len() > 0 [ #data.sources_label #data.sources.map(((label, url)) => if url == none { label } else { link(url, label) }).join[ · ]]
}))
