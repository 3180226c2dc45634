// Small helpers for the page. Text only ever goes in as text, never as markup.

/**
 * The first element that matches, which the template is known to have.
 * @template {Element} T
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(root, selector, type) {
  const element = root.querySelector(selector);
  if (element instanceof type) return element;
  throw new Error(`the page has no ${selector}`);
}

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {(root: ParentNode, selector: string, text: string) => void} */
export function setText(root, selector, text) {
  const element = find(root, selector, HTMLElement);
  if (element.textContent !== text) element.textContent = text;
}

/** @type {(root: ParentNode, selector: string, shown: boolean) => void} */
export function setShown(root, selector, shown) {
  find(root, selector, HTMLElement).hidden = !shown;
}

/**
 * A labelled menu.
 * @param {string} label
 * @param {string[]} choices
 * @param {number} chosen
 * @param {(index: number) => void} onChoice
 */
export function menu(label, choices, chosen, onChoice) {
  const select = document.createElement("select");
  for (const choice of choices) select.add(new Option(choice));
  select.selectedIndex = chosen;
  select.disabled = choices.length === 1;
  select.addEventListener("change", () => onChoice(select.selectedIndex));
  return html("label", { class: "menu" }, html("span", {}, label), select);
}

/**
 * Calls `draw` whenever the element's width or the colour scheme changes.
 * @type {(element: Element, draw: () => void) => void}
 */
export function onLayout(element, draw) {
  let width = 0;
  new ResizeObserver(() => {
    // Drawing changes heights, which must not happen while sizes are being reported.
    if (element.clientWidth !== width) requestAnimationFrame(draw);
    width = element.clientWidth;
  }).observe(element);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
}

/** The data that the page was written with. */
export const pageData = () => JSON.parse(find(document, "#data", HTMLScriptElement).text);

export function enableCopyButtons() {
  for (const box of document.querySelectorAll(".command")) {
    const [code, button] = [find(box, "code", HTMLElement), find(box, "button", HTMLElement)];
    button.addEventListener("click", async () => {
      getSelection()?.selectAllChildren(code);
      try {
        await navigator.clipboard.writeText(code.textContent);
        button.textContent = "Copied";
      } catch {
        button.textContent = "Selected";
      }
    });
    button.addEventListener("blur", () => (button.textContent = "Copy"));
  }
}
