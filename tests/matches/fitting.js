(everyChoice) => {
  const found = new Set(), all = (selector) => [...document.querySelectorAll(selector)];
  const note = (fault, each) => found.add(`${fault}: ${each.id || each.className} ${each.innerText.slice(0, 200)}`);
  const shows = (each) => each.checkVisibility({ visibilityProperty: true }) && each.offsetWidth > 1;
  const isCut = (each) => each.scrollWidth > each.clientWidth + 1 || each.scrollHeight > each.clientHeight + 1;
  function look() {
    for (const control of all("#match :is(button, a, summary)").filter(shows)) {
      if (control.closest(".log-scroll, .shelf")) continue;
      const box = control.getBoundingClientRect();
      if (box.top < 0 || box.left < 0 || box.bottom > innerHeight + 0.5 || box.right > innerWidth + 0.5) note("off the screen", control);
      if (Math.min(box.width, box.height) < 43.9) note("small target", control);
      if (isCut(control)) note("clipped", control);
    }
    for (const box of all(".reveal, .advice, .group, .outlook, .panel, .head, .pair, .combinations").filter(shows)) {
      if (isCut(box)) note("clipped", box);
    }
    if (all(".sentence").filter(shows).length > 8) found.add("more than eight sentences");
    for (const each of all("#match *")) {
      const hasText = [...each.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
      if (hasText && each.offsetWidth > 1 && parseFloat(getComputedStyle(each).fontSize) < 12) note("small text", each);
    }
  }
  look();
  if (everyChoice) {
    for (const tab of all("[data-group]:not([hidden])")) tab.click(), look();
    for (const choice of all(".choice:not(:only-child)")) choice.click(), look();
    document.querySelector("[data-group]").click();
  }
  if (isCut(document.documentElement)) found.add("the page scrolls");
  return [...found];
}
