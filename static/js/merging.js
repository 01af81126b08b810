// Passages that are ticked for merging stay ticked when the list is filtered or paged.

const ticked = () => [...document.querySelectorAll(".passages [name=key]:checked")].map((box) => box.value);

document.querySelector(".passage-filters")?.addEventListener("formdata", ({ formData }) => {
  for (const key of ticked()) formData.append("key", key);
});

document.querySelector(".passages")?.addEventListener("change", () => {
  for (const link of document.querySelectorAll(".pages a")) {
    const url = new URL(link.href);
    url.searchParams.delete("key");
    for (const key of ticked()) url.searchParams.append("key", key);
    link.href = url;
  }
});
