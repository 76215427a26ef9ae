// Stands in for a photo of a door.
#set page(width: 9cm, height: 12cm, margin: 0cm, fill: rgb("#e8dcc8"))
#place(bottom + center, rect(width: 4.6cm, height: 9.5cm, fill: rgb("#6b4226")))
#place(top + center, dy: 4cm, rect(fill: rgb("#d9b44a"), text(size: 20pt)[12]))
#place(horizon + center, dx: 1.7cm, dy: 1.5cm, circle(radius: 0.2cm, fill: rgb("#d9b44a")))
