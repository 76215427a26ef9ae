// Follows new text, unless the person has scrolled away, is selecting something or is filling in a form.

const NEAR_PX = 60;

export class Scrolling {
  #following = true;
  #ownPosition = null;

  constructor(scroller, jumpButton) {
    this.scroller = scroller;
    this.jumpButton = jumpButton;
    jumpButton.addEventListener("click", () => this.resume());
    scroller.addEventListener("scroll", () => {
      if (scroller.scrollTop === this.#ownPosition) return;
      this.#ownPosition = null;
      this.#following = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_PX;
      if (this.#following) jumpButton.hidden = true;
    });
    // A phone's keyboard makes the scroller shorter.
    addEventListener("resize", () => this.#following && !scroller.contains(document.activeElement) && this.follow());
  }

  pause() {
    this.#following = false;
  }

  resume() {
    this.#following = true;
    getSelection().removeAllRanges();
    this.follow();
  }

  // Shows the end; or the start of `message`, if both do not fit.
  follow(message) {
    if (!this.#following || isSelecting(this.scroller)) {
      this.jumpButton.hidden = false;
      return;
    }
    this.jumpButton.hidden = true;
    this.scroller.scrollTop = Math.min(this.scroller.scrollHeight, message ? message.offsetTop - 12 : Infinity);
    this.#ownPosition = this.scroller.scrollTop;
  }
}

export function isSelecting(element) {
  const selection = getSelection();
  return !selection.isCollapsed && selection.containsNode(element, true);
}
