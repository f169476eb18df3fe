const calls = newHistory();

function toolEntry(operation) {
  const summary = element("summary", {}, code(operation.operationId), element("span", {}, operation.summary));
  const body = box("stack");
  const entry = element("details", { className: "entry" }, summary, body);
  // Drawn at each opening, so that it offers the handles of the calls made since.
  entry.addEventListener("toggle", () => entry.open && body.replaceChildren(...callView(".", operation, calls)));
  return entry;
}

async function docsPage() {
  const api = await read("openapi.json");
  const operations = Object.values(api.paths).map((item) => item.get ?? item.post);
  const entries = operations.map(toolEntry);
  const status = element("span", { role: "status" });
  const filter = element("input", { type: "search", placeholder: "Filter the tools", ariaLabel: "Filter the tools" });
  const show = () => {
    for (const entry of entries) entry.hidden = !hasWords(entry.firstChild.textContent, filter.value);
    const shown = entries.filter((entry) => !entry.hidden).length;
    status.textContent = shown ? `${shown} of ${counted(entries.length, "tool")}.` : "No tool matches.";
  };
  filter.addEventListener("input", show);
  show();
  document.title = api.info.title;
  const file = element("a", { href: "openapi.json" }, "openapi.json");
  // A link cannot carry the token.
  if (hasToken) file.onclick = (event) => (event.preventDefault(), save("openapi.json", indented(api)));
  const isPlayground = api["x-playground"];
  const heading = [element("h1", {}, api.info.title), quiet(status, " ", file)];
  return [box("stack", ...heading, isPlayground ? playgroundView("..", calls) : "", filter, box("", ...entries))];
}

start(() => {
  main.replaceChildren(box(""));
  fill(main.firstChild, "Loading the tools…", docsPage);
});
