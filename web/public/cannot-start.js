// Says why the page is empty when the browser refuses the viewer's modules. It is a plain script, because a browser
// loads those even from a file or in a sandboxed frame.
addEventListener(
  "error",
  ({ target }) => {
    if (!(target instanceof HTMLScriptElement) || target.type !== "module") return;
    let why = "Its files could not be fetched. Check the network, and reload the page.";
    if (location.protocol === "file:") {
      why =
        "A browser does not run it from a file on the disk. Run “npx retrobench serve”, or put this folder on any web server.";
    } else if (origin === "null") {
      why =
        "It is in a sandboxed frame. Add “allow-same-origin” to the frame's sandbox attribute, or let its server send the header “Access-Control-Allow-Origin: *”.";
    }
    const message = Object.assign(document.createElement("p"), { textContent: `Retrobench cannot start. ${why}` });
    message.setAttribute("role", "alert");
    Object.assign(message.style, { margin: "24px", font: "16px/1.5 system-ui, sans-serif" });
    document.getElementById("app").replaceChildren(message);
  },
  true,
);
