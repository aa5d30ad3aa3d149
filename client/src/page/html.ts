import * as vscode from 'vscode';

/** The page may load its own script, style and icon font, and nothing else. No text of a plan is ever put in here. */
export function pageHtml(webview: vscode.Webview, folder: vscode.Uri): string {
  const own = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(folder, name)).toString();
  const sources = ['script-src', 'style-src', 'font-src'].map((kind) => `${kind} ${webview.cspSource}`);
  const policy = ["default-src 'none'", "base-uri 'none'", "form-action 'none'", ...sources].join('; ');
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Planstep task</title>
    <link rel="stylesheet" href="${own('page.css')}">
    <script defer src="${own('main.js')}"></script>
  </head>
  <body></body>
</html>`;
}
