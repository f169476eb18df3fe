// Names, descriptions and results are users' text, so they only ever become text nodes.
function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function parametersOf(operation) {
  const body = operation.requestBody?.content["application/json"].schema;
  if (!body) return operation.parameters;
  return Object.entries(body.properties).map(([name, schema]) => ({
    name,
    schema,
    description: schema.description,
    required: body.required.includes(name),
  }));
}

function field({ name, schema, description, required, example }) {
  const choices = schema.enum ?? (schema.type === "boolean" ? ["true", "false"] : null);
  const options = choices && ["", ...choices].map((value) => element("option", { value }, value));
  const input = element(options ? "select" : "input", { name, required }, ...(options ?? []));
  input.value = example ?? "";
  const title = element("code", {}, required ? name : `${name} (optional)`);
  return element("label", {}, title, element("small", {}, description), input);
}

function toolForm(operation) {
  const address = element("pre");
  const result = element("pre", { ariaLive: "polite" });
  const button = element("button", {}, "Call");
  const form = element("form", {}, ...parametersOf(operation).map(field), button, address, result);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    // The server reads numbers and lists from their text, so a GET does for every tool.
    const url = new URL(`tools/${operation.operationId}`, location);
    url.search = new URLSearchParams([...new FormData(form)].filter(([, value]) => value !== ""));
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
  document.querySelector("main").append(...entries);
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
