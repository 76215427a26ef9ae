// Takes the QR code off the screen once it has expired.

const code = document.getElementById("qr-code");

function expire() {
  code.remove();
  document.getElementById("expired").hidden = false;
}

if (code) setTimeout(expire, code.dataset.seconds * 1000);
