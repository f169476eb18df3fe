// Lists and calls tools with the TypeScript SDK. Usage: TOOL (URL | COMMAND...).
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

const [name, server, ...args] = process.argv.slice(2);
const client = new Client({ name: "test", version: "1" });
await client.connect(
  args.length
    ? new StdioClientTransport({ command: server, args, env: process.env })
    : new StreamableHTTPClientTransport(new URL(server)),
);
const names = (await client.listTools()).tools.map((tool) => tool.name);
const result = (await client.callTool({ name, arguments: {} })).structuredContent;
const refused = (await client.callTool({ name, arguments: { wrong: 1 } })).isError;
await client.close();
console.log(JSON.stringify({ names, result, refused }));
