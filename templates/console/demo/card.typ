// A specimen with a text layer, as an e-PAN has, so that it is read without OCR.
#let data = json(bytes(sys.inputs.data))
#set page(width: 12cm, height: 8.5cm, margin: 8mm, fill: rgb("#e3f0f8"))
#set text(font: "Noto Sans", size: 9pt)
#set smartquote(enabled: false)
#set par(spacing: 0.9em)

*INCOME TAX DEPARTMENT*

Permanent Account Number Card

#text(size: 14pt, weight: "bold", data.pan)

Name

*#upper(data.name)*

Father's Name

*#upper(data.father)*

Date of Birth

*#data.born*

#v(1fr)
#text(fill: rgb("#a3261c"))[SPECIMEN: an invented person, for the demo]
