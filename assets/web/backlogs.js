// Away from the list builder, says that it has edits which are not sent. Opening it sends them.

/** @type {Shelf<Backlog>} by the builder's address */
const builderBacklogs = new Shelf("builder");

/**
 * @param {Backlog} backlog
 * @returns {Notice}
 */
function describeBacklog({ action, edits }) {
  const discard = () => {
    builderBacklogs.remove(action);
    showBacklogs();
  };
  const text = `These changes to an army list are only on this device: ${edits.flatMap(({ labels }) => labels).join("; ")}.`;
  const buttons = { "Send them": () => location.assign(action), "Discard them": discard };
  return { tone: "warning", lead: "Not sent.", text, buttons };
}

function showBacklogs() {
  showStatus("backlogs", builderBacklogs.all().filter(({ action }) => action !== location.pathname).map(describeBacklog));
}

document.addEventListener("DOMContentLoaded", showBacklogs);
