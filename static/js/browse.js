// The filters of a list of matches. They work without this, which only makes them handier.

const filters = document.querySelector(".filters");

// On screens where browse.css gives the filters a column of their own.
if (matchMedia("(min-width: 56rem)").matches) filters.open = true;

// An address that is worth sharing names only what was asked for.
filters.querySelector("form").addEventListener("formdata", ({ formData }) => {
  for (const [name, value] of [...formData]) {
    if (!value || (name === "sort" && value === "newest")) formData.delete(name);
  }
});
