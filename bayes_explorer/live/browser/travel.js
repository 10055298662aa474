// Going from page to page. Each page keeps its figures for the whole visit.

import { openAddress } from "./streamlit.js";

export class Travel {
  #links = {}; // each page's last link
  #wanted = null; // where a click leads, until the server is known to be there
  #bound = null; // the path and address of the page that is opening

  constructor(session) {
    this.session = session;
  }

  /** Opens a path as the visitor left it, or else the link that comes with it. */
  async go(target) {
    const { session } = this;
    this.#wanted = target;
    await session.reachServer(); // without it, Streamlit would give this page the other's address
    if (this.#wanted !== target) return false;
    const folder = location.pathname.replace(new RegExp(`/?${session.here}/?$`), "");
    const link = target === session.path ? session.link : this.#links[target];
    openAddress(`${folder}/${target}${link ? `?${link}` : ""}`);
    return true;
  }

  /** The address has changed, by a link or by Back. */
  leave() {
    // Streamlit goes blank if it is sent to one page while another is still opening.
    if (this.#bound) return location.reload();
    const { path, link, here } = this.session;
    this.#links[path] = link;
    this.#wanted = null;
    this.#bound = path === here ? null : { path: here, address: location.href };
  }

  /** A page has come. After a lost connection it can be the one that was left, so then try again. */
  accepts(path) {
    const bound = this.#bound;
    this.#bound = null;
    if (!bound || bound.path === path) return true;
    openAddress(bound.address, { replace: true });
    return false;
  }
}
