const TOOLSETS = { dashboard: "Dashboard", slot: "SLOT", sel: "SEL", documents: "Documents" };

function section(title, remark, ...content) {
  const heading = box("row", element("h2", {}, title), element("small", {}, remark));
  return element("section", { className: "stack", ariaLabel: title }, heading, ...content);
}

// Shows `waiting` in a box, and then what `make` gives, unless a later filling has begun.
async function fill(target, waiting, make) {
  const turn = (target.turn = Symbol());
  target.replaceChildren(element("p", { className: "empty", role: "status" }, waiting));
  const parts = await make().catch((error) => [problem(error.message)]);
  if (target.turn === turn) target.replaceChildren(...parts);
}

function schemaView(tables) {
  const columns = box("scroll");
  const show = (table) => {
    const rows = table.columns.map(({ name, type, key }) => {
      const targets = table.relations.filter((r) => r.columns.includes(name)).map((r) => r.table);
      const about = [key && "key", targets.length ? `→ ${targets.join(", ")}` : type];
      const cells = [code(name), about.filter(Boolean).join(", ")];
      return element("tr", {}, ...cells.map((cell) => element("td", {}, cell)));
    });
    const list = element("table", {}, element("tbody", {}, ...rows));
    columns.replaceChildren(element("h3", {}, code(table.name)), list);
  };
  if (!tables.length) return element("p", { className: "empty" }, "It has no visible tables.");
  return box("schema", box("scroll", diagram(tables, show)), columns);
}

// `memory` holds the last handle, so that one call can follow from another.
function toolView(scope, operation, memory) {
  const fields = parametersOf(operation).map((parameter) =>
    field(parameter.name === "data_label" ? { ...parameter, example: memory.handle } : parameter),
  );
  const command = box("");
  const result = element("div", { className: "stack", role: "region", ariaLabel: "Result" });
  const button = element("button", { className: "primary" }, "Call");
  const form = element("form", { className: "stack" }, ...fields, button);
  const path = () => `${scope}/tools/${operation.operationId}?${queryOf(form)}`.replace(/\?$/, "");
  const showCommand = () => command.replaceChildren(snippet(curl(path())));
  form.addEventListener("input", showCommand);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    fill(result, "Calling…", async () => {
      const reply = await request(path());
      memory.handle = reply.handle ?? memory.handle;
      return resultView(reply);
    });
  });
  showCommand();
  const title = element("h3", {}, code(operation.operationId));
  return [box("stack tight", title, quiet(operation.summary)), form, result, command];
}

function toolBrowser(scope, operations, wanted, memory, onChoice) {
  const detail = box("tool padded stack");
  const list = element("div", { className: "tools", role: "listbox", ariaLabel: "Tools", tabIndex: 0 });
  const filter = element("input", { type: "search", placeholder: "Filter", ariaLabel: "Filter the tools" });
  const options = operations.map((operation, n) => {
    const about = { id: `tool-${n}`, role: "option", title: operation.summary, operation };
    return element("div", about, code(operation.operationId));
  });
  let chosen;
  const show = (option) => {
    chosen = option;
    options.forEach((other) => (other.ariaSelected = other === option));
    list.setAttribute("aria-activedescendant", option.id);
    detail.replaceChildren(...toolView(scope, option.operation, memory));
  };
  const choose = (option) => {
    if (!option) return;
    show(option);
    option.scrollIntoView({ block: "nearest" });
    onChoice(option.operation.operationId);
  };
  const move = (event) => {
    const shown = [...list.children];
    const place = shown.indexOf(chosen);
    const ends = event.target === list ? { Home: 0, End: shown.length - 1 } : {};
    const next = { ArrowDown: place + 1, ArrowUp: place - 1, ...ends }[event.key];
    if (next === undefined && event.key !== "Enter") return;
    event.preventDefault();
    if (next === undefined) detail.querySelector("input, select, button").focus();
    else choose(shown[next]);
  };
  list.addEventListener("click", (event) => choose(event.target.closest("[role=option]")));
  for (const control of [list, filter]) control.addEventListener("keydown", move);
  filter.addEventListener("input", () => {
    const typed = filter.value.toLowerCase().trim();
    const words = typed.split(/\s+/);
    const fits = (o) => words.every((w) => `${o.textContent} ${o.title}`.toLowerCase().includes(w));
    list.replaceChildren(...options.filter(fits));
    const exact = options.find((option) => option.textContent.toLowerCase() === typed);
    choose(exact ?? (list.contains(chosen) ? chosen : list.firstChild));
  });
  list.append(...options);
  show(options.find((option) => option.textContent === wanted) ?? options[0]);
  requestAnimationFrame(() => (list.scrollTop = chosen.offsetTop - list.offsetTop - 60));
  return box("split", box("", box("filter", filter), list), detail);
}

function toolsView(domain, toolsets, wantedSet, wantedTool) {
  const body = box("");
  const memory = {};
  const show = (toolset) =>
    fill(body, "Loading the tools. A domain is built when it is first used…", async () => {
      const scope = `domains/${domain.name}/${toolset}`;
      const { paths } = await read(`${scope}/openapi.json`);
      const operations = Object.values(paths).map((item) => item.get ?? item.post);
      const note = (tool) => history.replaceState(null, "", `#/${domain.name}/${toolset}/${tool}`);
      return [toolBrowser(scope, operations, wantedTool, memory, note)];
    });
  const options = toolsets.map((name) => {
    return [name, TOOLSETS[name], element("small", {}, figure(domain.tools[name]))];
  });
  const first = toolsets.includes(wantedSet) ? wantedSet : toolsets[0];
  return box("card", box("head", choices("Tool set", options, first, show)), body);
}

function documentsView({ name, tools }) {
  if (!tools.documents) return box("card empty", "This domain has no documents.");
  const about = { placeholder: "Search the documents", ariaLabel: "Search the documents" };
  const input = element("input", { ...about, type: "search", name: "question", required: true });
  const form = element("form", { className: "ask" }, input, element("button", {}, "Search"));
  const found = box("stack");
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const path = `domains/${name}/documents/tools/query_${name}?${queryOf(form)}`;
    fill(found, "Searching…", async () => readable(await request(path)));
  });
  return box("card padded stack", form, found);
}

async function domainPage(name, toolset, tool) {
  const path = `domains/${encodeURIComponent(name)}`;
  const [domain, { tables }] = await Promise.all([read(path), read(`${path}/tables`)]);
  const toolsets = Object.keys(TOOLSETS).filter((set) => domain.tools[set]);
  const combined = domain.tools.dashboard && domain.tools.documents ? ["dashboard+documents"] : [];
  const sizes = ["table", "row", "document"].map((noun) => counted(domain[`${noun}s`], noun));
  const topic = element("span", { className: "badge" }, domain.topic);
  const heading = box("row", element("h1", {}, domain.title), topic);
  const tools = section("Tools", "Calls made here are traced.", toolsView(domain, toolsets, toolset, tool));
  document.title = `${domain.title} · Mockiverse`;
  if (tool) tools.id = "start";
  return [
    box("stack tight", heading, quiet(code(name), ` · ${sizes.join(" · ")}`)),
    section("Tables", "An arrow points to the table that is referred to.", box("card", schemaView(tables))),
    tools,
    section("Documents", "", documentsView(domain)),
    section("Connect", "Give these tools to an agent.", connectView(name, [...combined, ...toolsets])),
  ];
}

