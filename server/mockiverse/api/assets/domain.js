// For each tool set, its title and its meaning.
const TOOLSETS = JSON.parse(document.documentElement.dataset.toolsets);
const titleOf = (toolset) => TOOLSETS[toolset]?.[0] ?? toolset;
// A scope shows the playground's rows only if it has the actions too.
const scopeOf = ({ name, tools }, toolset) =>
  `domains/${name}/${toolset}${tools.actions && toolset !== "actions" ? "+actions" : ""}`;

function section(title, remark, ...content) {
  const heading = box("row", element("h2", {}, title), element("small", {}, remark));
  return element("section", { className: "stack", ariaLabel: title }, heading, ...content);
}

function toolBrowser(scope, operations, wanted, calls, onChoice) {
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
    const { operationId, summary } = option.operation;
    const heading = box("stack tight", element("h3", {}, code(operationId)), quiet(summary));
    detail.replaceChildren(heading, ...callView(scope, option.operation, calls));
  };
  const showNone = (message) => {
    chosen = undefined;
    list.removeAttribute("aria-activedescendant");
    detail.replaceChildren(message);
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
    if (next === undefined) detail.querySelector("input, select, textarea, button")?.focus();
    else choose(shown[next]);
  };
  list.addEventListener("click", (event) => choose(event.target.closest("[role=option]")));
  for (const control of [list, filter]) control.addEventListener("keydown", move);
  filter.addEventListener("input", () => {
    const typed = filter.value.toLowerCase().trim();
    list.replaceChildren(...options.filter((o) => hasWords(`${o.textContent} ${o.title}`, typed)));
    if (!list.firstChild) return showNone(element("p", { className: "empty" }, "No tool matches."));
    const exact = options.find((option) => option.textContent.toLowerCase() === typed);
    choose(exact ?? (list.contains(chosen) ? chosen : list.firstChild));
  });
  list.append(...options);
  const first = wanted ? options.find((option) => option.textContent === wanted) : options[0];
  if (first) show(first);
  else showNone(problem(`There is no tool ${wanted} in this set. Choose one from the list.`));
  playground.addEventListener("reset", () => detail.isConnected && chosen && show(chosen));
  requestAnimationFrame(() => chosen && (list.scrollTop = chosen.offsetTop - list.offsetTop - 60));
  return box("split", box("", box("filter", filter), list), detail);
}

function toolsView(domain, toolsets, wantedSet, wantedTool) {
  const [body, meaning, calls] = [box(""), quiet(), newHistory()];
  const isUnknown = wantedSet && !toolsets.includes(wantedSet);
  let isFirst = true;
  const show = (toolset) => {
    const setAddress = (...tool) => history.replaceState(null, "", ["#", domain.name, toolset, ...tool].join("/"));
    const wanted = isFirst ? wantedTool : undefined;
    if (!isFirst) setAddress();
    isFirst = false;
    if (!toolset) return body.replaceChildren(box("padded", problem(`There is no tool set ${wantedSet} here.`)));
    meaning.textContent = TOOLSETS[toolset]?.[1] ?? "";
    fill(body, "Loading the tools. A domain is built when it is first used…", async () => {
      const { paths } = await read(`domains/${domain.name}/${toolset}/openapi.json`);
      const operations = Object.values(paths).map((item) => item.get ?? item.post);
      return [toolBrowser(scopeOf(domain, toolset), operations, wanted, calls, setAddress)];
    });
  };
  const options = toolsets.map((name) => [name, titleOf(name), element("small", {}, figure(domain.tools[name]))]);
  const sets = choices("Tool set", options, isUnknown ? null : wantedSet || toolsets[0], show);
  const card = box("card", box("head", sets, meaning), body);
  return domain.tools.actions ? box("stack", playgroundView(`domains/${domain.name}`, calls), card) : card;
}

function documentsView({ name, tools }) {
  if (!tools.documents) return box("card empty", "This domain has no documents.");
  const about = { placeholder: "Search the documents", ariaLabel: "Search the documents" };
  const input = element("input", { ...about, type: "search", name: "question", required: true });
  const form = element("form", { className: "ask" }, input, element("button", {}, "Search"));
  const found = box("stack");
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const path = `domains/${name}/documents/tools/query_${name}?${new URLSearchParams({ question: input.value })}`;
    fill(found, "Searching…", async () => readable(await request(path), "passages"));
  });
  return box("card padded stack", form, found);
}

async function domainPage(name, toolset, tool) {
  const path = `domains/${encodeURIComponent(name)}`;
  const [domain, { tables, description }] = await Promise.all([read(path), read(`${path}/tables`)]);
  const toolsets = [...new Set([...Object.keys(TOOLSETS), ...Object.keys(domain.tools)])].filter((set) => domain.tools[set]);
  const combined = domain.tools.dashboard && domain.tools.documents ? ["dashboard+documents"] : [];
  if (domain.tools.dashboard && domain.tools.actions) combined.push(`${combined[0] ?? "dashboard"}+actions`);
  const sizes = ["table", "row", "document"].map((noun) => counted(domain[`${noun}s`], noun));
  const topic = element("span", { className: "badge" }, domain.topic);
  const heading = box("row", element("h1", {}, domain.title), topic);
  const tools = section("Tools", "Calls made here are traced.", toolsView(domain, toolsets, toolset, tool));
  document.title = `${domain.title} · Mockiverse`;
  if (toolset) tools.id = "start";
  return [
    box("stack tight", heading, element("p", {}, description), quiet(code(name), ` · ${sizes.join(" · ")}`)),
    section("Tables", "An arrow points to the table that is referred to.", box("card", schemaView(tables, path, scopeOf(domain, "slot")))),
    tools,
    section("Documents", "", documentsView(domain)),
    section("Connect", "Give these tools to an agent.", connectView(name, [...combined, ...toolsets])),
  ];
}

