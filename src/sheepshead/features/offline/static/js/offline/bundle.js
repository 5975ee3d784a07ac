/** Many files as one: a line of JSON with each one's path and size, and then the files. */

/** The files share the bundle's memory. @param {Uint8Array} bundle */
export function* filesIn(bundle) {
  let end = bundle.indexOf(10) + 1;
  /** @type {[string, number][]} */
  const contents = JSON.parse(new TextDecoder().decode(bundle.subarray(0, end)));
  for (const [path, size] of contents) {
    end += size;
    yield { path, content: bundle.subarray(end - size, end) };
  }
}

/** @param {{path: string, content: Uint8Array<ArrayBuffer>}[]} files */
export function bundleOf(files) {
  const contents = JSON.stringify(files.map(({ path, content }) => [path, content.length]));
  return new Blob([contents, "\n", ...files.map(({ content }) => content)]);
}
