const os = require("os");
const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const command = workspace.getConfiguration("groveUi").get("command");
  // Not started in the opened folder: Windows would look for the program there first.
  const server = { command, args: ["lsp"], options: { cwd: os.homedir() } };
  client = new LanguageClient("groveUi", "Grove UI", server, {
    documentSelector: ["yaml", "json"].map((language) => ({ scheme: "file", language })),
    synchronize: { fileEvents: workspace.createFileSystemWatcher("**/*.{yaml,yml,json,po,py}") },
  });
  return client.start();
};

exports.deactivate = () => client?.stop();
