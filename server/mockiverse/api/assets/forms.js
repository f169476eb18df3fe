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

// The server reads numbers and lists from their text, so a query string does for every tool.
function queryOf(form) {
  return new URLSearchParams([...new FormData(form)].filter(([, value]) => value !== ""));
}

