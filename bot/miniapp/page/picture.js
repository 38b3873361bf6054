// A picture that came over the socket. It goes onto a canvas, since the page's policy allows no image from a data URL.

import { h } from "./dom.js";

customElements.define(
  "sent-picture",
  class extends HTMLElement {
    static observedAttributes = ["png"];
    canvas = this.attachShadow({ mode: "open" }).appendChild(document.createElement("canvas"));

    async attributeChangedCallback() {
      const png = this.getAttribute("png") ?? "";
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (byte) => byte.charCodeAt(0))]));
      if (png !== this.getAttribute("png")) return;
      Object.assign(this.canvas, { width: image.width, height: image.height });
      Object.assign(this.canvas.style, { display: "block", width: "100%", borderRadius: "0.65rem" });
      this.canvas.getContext("2d")?.drawImage(image, 0, 0);
    }
  },
);

/** @param {string} png in Base64 @param {string} label */
export function pictureView(png, label) {
  return h("sent-picture", { png, role: "img", "aria-label": label });
}
