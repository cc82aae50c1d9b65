// Django's two-list picker, which it builds on load, labels its search icons but gives them no role.
addEventListener("load", () => {
  for (const icon of document.querySelectorAll(".search-label-icon")) icon.role = "img";
});
