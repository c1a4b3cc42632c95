// Away from the list builder, says that it has edits which are not sent. Opening it sends them.

/** @type {Shelf<Backlog>} by the builder's address */
const builderBacklogs = new Shelf("builder");

document.addEventListener("DOMContentLoaded", () => {
  const elsewhere = builderBacklogs.names().filter((address) => address !== location.pathname);
  showStatus("backlogs", elsewhere.map((address) => ({
    tone: "warning",
    lead: "Not sent.",
    text: "Some changes to an army list are only on this device.",
    buttons: { "Send them": () => location.assign(address) },
  })));
});
