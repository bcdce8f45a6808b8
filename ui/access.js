// The browser's half of access_session.py: cookies, other tabs, and Back.

function setCookie(name, value, seconds) {
  const secure = location.protocol === "https:" ? "; Secure" : "";
  document.cookie = `${name}=${value}; Path=/; Max-Age=${seconds}; SameSite=Strict${secure}`;
}

function keepSignIn({ prefix, oldCookie, seconds, browser, account, secret, signedOut, linkParameter }) {
  const earlier = window.wordpathSignIn;
  earlier?.tabs.close();
  const tabs = new BroadcastChannel(prefix + account);
  window.wordpathSignIn = { tabs, secret };
  setCookie(`${prefix}browser`, browser, seconds);
  if (secret) {
    setCookie(prefix + account, secret, seconds);
    setCookie(`${prefix}latest`, account, seconds);
    setCookie(oldCookie, "", 0);
    sessionStorage.setItem(`${prefix}account`, account);
    // The server refuses these tabs already. Reloading takes what they show off the screen.
    tabs.onmessage = () => location.reload();
    window.onpageshow = (event) => event.persisted && location.reload();
  } else if (signedOut && earlier?.secret) {
    setCookie(prefix + account, signedOut, seconds);
    tabs.postMessage(signedOut);
  } else if (linkParameter) {
    reopenLink(prefix + account, linkParameter, !earlier);
  }
}

function returnToAccount({ prefix, parameter, latest }) {
  const address = new URL(location.href);
  address.searchParams.set(parameter, sessionStorage.getItem(`${prefix}account`) ?? latest);
  location.replace(address);
}

/** A link whose sign-in here has ended works when it is opened anew, and not by Back. */
function reopenLink(cookie, parameter, justLoaded) {
  if (justLoaded && performance.getEntriesByType("navigation")[0]?.type === "navigate") {
    setCookie(cookie, "", 0);
    return location.reload();
  }
  const address = new URL(location.href);
  address.searchParams.delete(parameter);
  history.replaceState(history.state, "", address);
}
