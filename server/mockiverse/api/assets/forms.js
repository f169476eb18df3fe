// Names, descriptions and results are users' text, so they only ever become text nodes.
function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const box = (className, ...children) => element("div", { className }, ...children);
const quiet = (...children) => element("p", { className: "quiet" }, ...children);
const code = (text) => element("code", {}, text);
const button = (title, onclick) => element("button", { type: "button", onclick }, title);
const figure = (number) => number.toLocaleString("en");
const counted = (number, noun) => `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;
const problem = (text) => element("p", { className: "note bad", role: "alert" }, text);
const asText = (value) => (typeof value === "string" ? value : JSON.stringify(value));

function hasWords(text, typed) {
  return typed.toLowerCase().split(/\s+/).every((word) => text.toLowerCase().includes(word));
}

// Shows `waiting` in a box, and then what `make` gives, unless a later call has begun.
async function fill(target, waiting, make) {
  const turn = (target.turn = Symbol());
  target.replaceChildren(element("p", { className: "empty", role: "status" }, waiting));
  const parts = await make().catch((error) => [problem(error.message)]);
  if (target.turn === turn) target.replaceChildren(...parts);
}

function parametersOf(operation) {
  const body = operation.requestBody?.content["application/json"];
  if (!body) return operation.parameters;
  const examples = new Map(Object.entries(body.example ?? {}));
  return Object.entries(body.schema.properties).map(([name, schema]) => ({
    name,
    schema,
    description: schema.description,
    required: body.schema.required.includes(name),
    example: examples.get(name),
  }));
}

const typesOf = (schema) => (schema.anyOf ?? [schema]).flatMap((option) => option.type);

function field({ name, schema, description, required }, text) {
  const choices = schema.enum ?? (schema.type === "boolean" ? ["true", "false"] : null);
  const options = choices && ["", ...choices].map((value) => element("option", { value }, value));
  const isNested = ["array", "object"].includes(schema.type);
  const tag = options ? "select" : isNested || text.includes("\n") ? "textarea" : "input";
  const input = element(tag, { name, required }, ...(options ?? []));
  input.value = text;
  if (isNested) input.placeholder = JSON.stringify(outlineOf(schema));
  const title = element("code", {}, required ? name : `${name} (optional)`);
  const help = isNested ? `${description ?? ""} As JSON: ${input.placeholder}` : (description ?? "");
  return element("label", {}, title, element("small", {}, help), input);
}

// The shape of a list or an object, such as [{"id": "integer"}].
function outlineOf(schema) {
  if (schema.items) return [outlineOf(schema.items)];
  if (!schema.properties) return (schema.enum ?? typesOf(schema)).join(" or ");
  return Object.fromEntries(Object.entries(schema.properties).map(([name, s]) => [name, outlineOf(s)]));
}

// The JSON for what was typed in a field. Valid JSON is sent as typed, so a long number keeps its digits.
function jsonFor(schema, text) {
  const types = typesOf(schema);
  let value;
  try {
    value = JSON.parse(text);
  } catch {
    return JSON.stringify(text); // the server says what is wrong with it, if anything
  }
  const type = value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
  if (type === "string") return value === "null" && types.includes("null") ? text : JSON.stringify(text);
  const isWanted = type === "number" ? ["integer", "number"].includes(schema.type) : types.includes(type);
  return isWanted ? text.trim() : JSON.stringify(text);
}
