const HEADERS = hasToken ? { headers: { Authorization: "Bearer <your token>" } } : {};
const asJson = (value) => JSON.stringify(value, null, 2);

// For each client, where the text goes and what it is.
const CLIENTS = {
  "Claude Code": ({ name, url }) => [
    "Run this in a terminal.",
    `claude mcp add --transport http ${name} ${shellWord(url)}${hasToken ? ` --header ${SHELL_HEADER}` : ""}`,
  ],
  "Claude Desktop": ({ name, stdio }) => [
    "Add this to claude_desktop_config.json, with the command’s full path, and --home if you set one.",
    asJson({ mcpServers: { [name]: { command: "mockiverse", args: ["stdio", ...stdio] } } }),
  ],
  Cursor: ({ name, url }) => [
    "Add this to .cursor/mcp.json.",
    asJson({ mcpServers: { [name]: { url, ...HEADERS } } }),
  ],
  "VS Code": ({ name, url }) => [
    "Add this to .vscode/mcp.json.",
    asJson({ servers: { [name]: { type: "http", url, ...HEADERS } } }),
  ],
  Codex: ({ name, url }) => [
    "Add this to ~/.codex/config.toml.",
    `[mcp_servers.${name}]\nurl = "${url}"${hasToken ? '\nbearer_token_env_var = "MOCKIVERSE_TOKEN"' : ""}`,
  ],
  curl: ({ rest }) => ["The same over REST.", curl(rest)],
};

// Buttons of which one is pressed. Each option is a value, and what its button shows.
function choices(label, options, chosen, onChoice) {
  const choose = (value) => {
    buttons.forEach((button, n) => (button.ariaPressed = options[n][0] === value));
    onChoice(value);
  };
  const buttons = options.map(([value, ...title]) =>
    element("button", { type: "button", onclick: () => choose(value) }, ...title),
  );
  choose(chosen);
  return element("div", { className: "choices", role: "group", ariaLabel: label }, ...buttons);
}

// With no domain, it is for the three tools that reach them all.
function connectView(domain, toolsets = []) {
  const body = box("padded stack");
  const select = element("select", { ariaLabel: "Tool set to connect" });
  select.append(...toolsets.map((name) => element("option", {}, name)));
  let client = "Claude Code";
  const show = () => {
    const scope = domain ? `domains/${domain}/${select.value}/` : "";
    const [where, text] = CLIENTS[client]({
      name: domain ?? "mockiverse",
      url: absolute(`${scope}mcp`),
      rest: domain ? `${scope}tools` : "domains",
      stdio: domain ? ["--domain", domain, "--toolset", select.value] : [],
    });
    body.replaceChildren(quiet(where), snippet(text));
  };
  select.addEventListener("change", show);
  const names = Object.keys(CLIENTS).map((name) => [name, name]);
  const clients = choices("Client", names, client, (name) => ((client = name), show()));
  return box("card connect", box("head row apart", clients, domain ? select : ""), body);
}

