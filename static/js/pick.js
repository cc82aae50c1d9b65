// In a "pick two" list, a third pick replaces the oldest.
for (const list of document.querySelectorAll("[data-pick]")) {
  let picked = [...list.querySelectorAll(":checked")];
  list.addEventListener("change", ({ target }) => {
    picked = picked.filter((box) => box !== target);
    if (target.checked) picked.push(target);
    if (picked.length > Number(list.dataset.pick)) picked.shift().checked = false;
  });
}
