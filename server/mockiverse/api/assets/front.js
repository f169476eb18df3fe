const searchBox = document.querySelector("#search input");
const link = (href, ...children) => element("a", { href }, ...children);
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const toolCount = (domain) => sum(Object.values(domain.tools));

function domainTable(domains) {
  const wideName = (domain) => element("code", { className: "wide-only" }, domain.name);
  const columns = [
    ["Domain", "", (d) => [link(`#/${d.name}`, d.title), wideName(d), element("small", {}, d.description)]],
    ["Topic", "wide-only", (d) => [d.topic]],
    ["Tables", "number", (d) => [figure(d.tables)]],
    ["Rows", "number wide-only", (d) => [figure(d.rows)]],
    ["Documents", "number wide-only", (d) => [figure(d.documents)]],
    ["Tools", "number", (d) => [figure(toolCount(d))]],
  ];
  const head = columns.map(([title, className]) => element("th", { className }, title));
  const rows = domains.map((domain) => {
    const cells = columns.map(([, className, of]) => element("td", { className }, ...of(domain)));
    return element("tr", {}, ...cells);
  });
  const parts = [element("thead", {}, element("tr", {}, ...head)), element("tbody", {}, ...rows)];
  const filter = element("input", { type: "search", placeholder: "Filter the domains", ariaLabel: "Filter the domains" });
  const none = element("p", { className: "empty", hidden: true }, "No domain matches.");
  filter.addEventListener("input", () => {
    domains.forEach(({ name, title, topic, description }, n) => {
      rows[n].hidden = !hasWords([name, title, topic, description].join(" "), filter.value);
    });
    none.hidden = rows.some((row) => !row.hidden);
  });
  return box("card domains", box("head", filter), box("scroll", element("table", {}, ...parts)), none);
}

async function homePage() {
  const { domains } = await read("overview");
  const tools = counted(sum(domains.map(toolCount)), "tool");
  const documents = counted(sum(domains.map((domain) => domain.documents)), "document");
  const about = `${counted(domains.length, "domain")}, with ${tools} and ${documents}, over REST and MCP.`;
  const lead = element("p", { className: "quiet lead" }, about);
  return [
    box("stack tight", element("h1", {}, "Mock APIs for testing agents"), lead),
    section("Connect", "Three tools reach every domain.", connectView()),
    section("Domains", "", domainTable(domains)),
  ];
}

function hitView({ name, description, toolset, domains: [first, ...others] }) {
  const where = others.length ? `${first} and ${figure(others.length)} more` : first;
  const badges = [where, titleOf(toolset)].map((text) => element("span", { className: "badge" }, text));
  const heading = box("row", link(`#/${first}/${toolset}/${name}`, code(name)), ...badges);
  return element("li", {}, heading, quiet(description));
}

async function searchPage(query) {
  const status = element("p", { className: "quiet", role: "status" });
  const hits = element("ol", { className: "card hits" });
  const search = async () => {
    const found = await read(`search?${new URLSearchParams({ q: query, limit: 40 })}`);
    const where = `in ${counted(found.searched, "domain")}`;
    const rest = found.unsearched ? ` Reading the other ${found.unsearched}, which is done only once…` : "";
    const best = found.matches > found.tools.length ? `The best ${found.tools.length} of ` : "";
    status.textContent = `${best}${counted(found.matches, "tool")} ${where}.${rest}`;
    const focused = hits.contains(document.activeElement) && document.activeElement.href;
    const none = found.unsearched ? "None so far." : "No tool has these words.";
    const nothing = element("li", { className: "empty" }, none);
    hits.replaceChildren(...(found.tools.length ? found.tools.map(hitView) : [nothing]));
    [...hits.querySelectorAll("a")].find((a) => a.href === focused)?.focus({ preventScroll: true });
    if (found.unsearched) setTimeout(() => hits.isConnected && search().catch(stop), 200);
  };
  const stop = (error) => status.replaceWith(problem(error.message));
  await search();
  return [box("stack", box("stack tight", element("h1", {}, `Tools for “${query}”`), status), hits)];
}

async function route() {
  const query = new URLSearchParams(location.hash.slice(1)).get("q");
  const [, ...place] = location.hash.split("/");
  const page = box("");
  document.title = "Mockiverse";
  searchBox.value = query ?? "";
  main.replaceChildren(page);
  const make = () => (query ? searchPage(query) : place[0] ? domainPage(...place) : homePage());
  await fill(page, query ? "Searching…" : "Loading…", make);
  const linked = page.querySelector("#start h2");
  if (linked) Object.assign(linked, { tabIndex: -1 }).scrollIntoView();
  if (page.isConnected && document.activeElement === document.body) {
    (linked ?? main).focus({ preventScroll: true });
  }
}

searchBox.form.addEventListener("submit", (event) => {
  event.preventDefault();
  location.hash = searchBox.value.trim() && new URLSearchParams({ q: searchBox.value.trim() });
});
addEventListener("hashchange", () => (scrollTo(0, 0), showPage()));
start(route);
