// The form that calls one tool, on the front page and on a scope's own.
const isHandle = (name) => /^data_label(_\d)?$/.test(name);
// The page's other parts listen for "changed" and "reset" here.
const playground = new EventTarget();

// What a reader's calls have left: the tables behind handles, and what was typed for each tool.
const newHistory = () => ({ tables: [], typed: new Map() });

function remember(history, tool, typed, reply) {
  if (!reply.handle) return;
  const parent = history.tables.find((table) => table.handle === typed.get("data_label"));
  // A new start, after which the arguments of earlier calls would point at the old table.
  if (![...typed.keys()].some(isHandle)) history.typed = new Map([[tool, typed]]);
  const given = [...typed].filter(([name, text]) => text && !isHandle(name)).map(([, text]) => text);
  const made = `${tool}(${given.join(", ")})`;
  history.tables = history.tables.filter((table) => table.handle !== reply.handle);
  history.tables.push({
    handle: reply.handle,
    title: parent ? `${parent.title} → ${made}` : made,
    size: reply.num_records,
    columns: reply.key_details.map((column) => column.name),
  });
}

// Shows which table a handle's field stands for, and lets the reader choose another.
function tablePicker(input, history) {
  const view = element("div", { className: "stack tight handles", role: "group", ariaLabel: "Tables so far" });
  const choose = (handle) => {
    input.value = handle;
    input.dispatchEvent(new Event("input", { bubbles: true }));
    view.querySelector("[aria-pressed=true]").focus();
  };
  view.draw = () => {
    const chosen = history.tables.find((table) => table.handle === input.value.trim());
    const options = history.tables.map((table) => {
      const option = button(`${table.title}: ${counted(table.size, "row")}`, () => choose(table.handle));
      return Object.assign(option, { ariaPressed: table === chosen });
    });
    const columns = chosen ? `Its columns: ${chosen.columns.join(", ")}` : "Call get_data to load a table.";
    view.replaceChildren(...options, element("small", {}, columns));
  };
  input.addEventListener("input", view.draw);
  view.draw();
  return view;
}

function requestFor(scope, operation, typed) {
  const path = `${scope}/tools/${operation.operationId}`;
  const given = parametersOf(operation).filter(({ name }) => typed.get(name));
  if (operation.requestBody) {
    const pairs = given.map(({ name, schema }) => `${JSON.stringify(name)}: ${jsonFor(schema, typed.get(name))}`);
    return [path, `{${pairs.join(", ")}}`];
  }
  return [given.length ? `${path}?${new URLSearchParams(given.map(({ name }) => [name, typed.get(name)]))}` : path];
}

function callView(scope, operation, history) {
  const { operationId: tool, "x-changes-rows": changesRows, "x-result": kind } = operation;
  const [inputs, pickers] = [[], []];
  const fields = parametersOf(operation).flatMap((parameter) => {
    const { name, example } = parameter;
    const suggested = isHandle(name) ? history.tables.at(-1)?.handle : example;
    const label = field(parameter, history.typed.get(tool)?.get(name) ?? asText(suggested ?? ""));
    inputs.push(label.lastChild);
    if (!isHandle(name)) return [label];
    pickers.push(tablePicker(label.lastChild, history));
    return [label, pickers.at(-1)];
  });
  const command = box("");
  const result = element("div", { className: "stack", role: "region", ariaLabel: "Result" });
  const submit = element("button", { className: "primary" }, "Call");
  const typedNow = () => new Map(inputs.map((input) => [input.name, input.value]));
  const showCommand = () => command.replaceChildren(snippet(curl(...requestFor(scope, operation, typedNow()))));
  const call = async () => {
    const typed = typedNow();
    const reply = await request(...requestFor(scope, operation, typed));
    history.typed.set(tool, typed);
    if (["preview", "table"].includes(kind)) remember(history, tool, typed, reply);
    for (const picker of pickers) picker.draw();
    const from = (offset) => request(...requestFor(scope, operation, new Map(typed).set("offset", `${offset}`)));
    const parts = resultView(reply, kind, tool, typed.has("offset") && !changesRows && from);
    if (!changesRows || reply.error) return parts;
    playground.dispatchEvent(new Event("changed"));
    return [element("p", { className: "note good" }, "Done."), ...parts];
  };
  // The fields are added last, since one named `append` would hide the form's own method.
  const form = element("form", { className: "stack call", oninput: showCommand });
  let isWriting = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isWriting) return; // a double click would make the change twice
    isWriting = changesRows;
    await fill(result, "Calling…", call);
    isWriting = false;
  });
  form.append(...fields, submit);
  showCommand();
  return [form, result, command];
}

function playgroundView(domainPath, history) {
  const about = "Actions change this domain’s shared playground, and reads here show it. Runs are not affected.";
  const status = element("span", { className: "quiet", role: "status" }, about);
  const reset = async () => {
    await read(`${domainPath}/reset`, "{}");
    // A handle keeps the rows that it was made from.
    Object.assign(history, newHistory());
    playground.dispatchEvent(new Event("reset"));
    status.textContent = "The playground has its original rows again.";
  };
  playground.addEventListener("changed", () => (status.textContent = about));
  const onClick = () => reset().catch((error) => (status.textContent = error.message));
  return box("row apart controls", status, button("Reset the playground", onClick));
}
