function toolForm(operation) {
  const address = element("pre");
  const result = element("pre", { ariaLive: "polite" });
  const button = element("button", { className: "primary" }, "Call");
  const fields = parametersOf(operation).map(field);
  const form = element("form", { className: "stack" }, ...fields, button, address, result);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const url = new URL(`tools/${operation.operationId}`, location);
    url.search = queryOf(form);
    address.textContent = `GET ${url}`;
    try {
      const response = await fetch(url);
      address.textContent += `\n${response.status} ${response.statusText}`;
      result.textContent = JSON.stringify(await response.json(), null, 2);
    } catch (error) {
      result.textContent = String(error);
    }
  });
  return form;
}

function toolEntry(pathItem) {
  const operation = pathItem.get ?? pathItem.post;
  const name = element("code", {}, operation.operationId);
  const summary = element("summary", {}, name, element("span", {}, operation.summary));
  const entry = element("details", {}, summary);
  entry.addEventListener("toggle", () => entry.append(toolForm(operation)), { once: true });
  return entry;
}

const status = document.querySelector("#status");
const filter = document.querySelector("#filter");
const api = await (await fetch("openapi.json")).json();
if (api.error) {
  status.textContent = api.error.message;
} else {
  document.title = document.querySelector("h1").textContent = api.info.title;
  const entries = Object.values(api.paths).map(toolEntry);
  document.querySelector("#tools").append(...entries);
  const show = () => {
    const words = filter.value.toLowerCase().split(/\s+/);
    for (const entry of entries) {
      const text = entry.firstChild.textContent.toLowerCase();
      entry.hidden = !words.every((word) => text.includes(word));
    }
    const shown = entries.filter((entry) => !entry.hidden).length;
    status.textContent = `${shown} of ${entries.length} tools.`;
  };
  filter.addEventListener("input", show);
  show();
}
