/**
 * Makes builds in the worker last until `release`. It also shows which thread assembled: the worker is given
 * `in_worker` wherever the source has `on_page`.
 */
export async function holdBuilds(page) {
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    const released = new Promise((resolve) => (window.releaseBuilds = resolve));
    const marked = (content) => {
      const text = typeof content === "string" ? content : new TextDecoder().decode(content);
      return text.includes("on_page") ? text.replaceAll("on_page", "in_worker") : content;
    };
    window.heldBuilds = 0;
    Worker.prototype.postMessage = function (job) {
      const files = new Map(Array.from(job.files, ([name, content]) => [name, marked(content)]));
      window.heldBuilds++;
      released.then(() => postMessage.call(this, { ...job, files }));
    };
  });
  return {
    count: () => page.evaluate(() => window.heldBuilds),
    release: () => page.evaluate(() => window.releaseBuilds()),
  };
}
