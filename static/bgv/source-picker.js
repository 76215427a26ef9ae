// Suggests entries of the directory as a name is typed. Picking one fills in its name; typing again undoes the pick.

const PAUSE_MS = 200;

class SourcePicker extends HTMLElement {
  connectedCallback() {
    if (this.picked) return; // it was only moved
    this.picked = this.querySelector("input");
    this.typed = this.picked.form.elements[this.dataset.beside];
    this.typed.autocomplete = "off";
    this.typed.addEventListener("input", () => {
      this.picked.value = "";
      for (const box of this.querySelectorAll(":checked")) box.checked = false;
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.suggest(), PAUSE_MS);
    });
    this.suggest();
  }

  async suggest() {
    const text = this.typed.value;
    const query = new URLSearchParams({ kind: this.dataset.kind, q: text });
    // Without suggestions the form still works: staff then approve the email.
    const response = text.trim().length > 1 && (await fetch(`${this.dataset.url}?${query}`).catch(() => null));
    const sources = response?.ok ? (await response.json()).sources : [];
    if (text === this.typed.value) this.querySelector("[data-entries]").replaceChildren(...sources.map((each) => this.choice(each)));
  }

  // A checkbox, since a radio button cannot be unticked.
  choice({ id, name, place }) {
    const box = Object.assign(document.createElement("input"), { type: "checkbox", checked: this.picked.value === `${id}` });
    box.addEventListener("change", () => {
      for (const other of this.querySelectorAll(":checked")) other.checked = other === box;
      this.picked.value = box.checked ? id : "";
      if (box.checked) this.typed.value = name;
    });
    const label = document.createElement("label");
    label.append(box, place ? `${name}, ${place}` : name);
    return label;
  }
}

customElements.define("source-picker", SourcePicker);
