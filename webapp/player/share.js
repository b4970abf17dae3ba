// The Share button. The players' steps are known only here, so the link is finished here.
import { html, rebuilding } from "./dom.js";
import { playerSteps } from "./steps.js";

function build(root, { query, note, longest }) {
  const address = html("input", {
    readonly: "",
    "aria-label": "Link to this page",
    onfocus: () => address.select(),
  });
  const report = html("p", { role: "status" });
  const card = html("div", { class: "card", popover: "" }, address, report);

  async function share() {
    const at = playerSteps();
    const link = `${location.origin}${location.pathname}?${query}${at && `&at=${at}`}`;
    const fits = link.length <= longest;
    address.value = fits ? link : "";
    report.textContent = fits
      ? note
      : `This link would be over the limit of ${longest} characters.`;
    card.showPopover();
    address.focus();
    // The clipboard is closed to pages served over plain HTTP; the link is selected either way.
    if (fits)
      await navigator.clipboard?.writeText(link).then(
        () => report.prepend("Copied. "),
        () => {},
      );
  }
  root.append(html("button", { type: "button", title: note, onclick: share }, "Share"), card);
}

const mount = rebuilding(build);
export default mount;
