// A player who stays on a lost match's result may well want its review, which can be made while they read.
import { request } from "../request.js";

const STAYED_MS = 1000;
let timer;

export function orderReviewAhead() {
  const url = document.querySelector('[data-result="loss"] [data-order-review]')?.dataset.orderReview;
  if (!url) return;
  const headers = { "X-CSRFToken": document.querySelector('[name="csrfmiddlewaretoken"]').value };
  timer ??= setTimeout(() => request(url, { method: "POST", headers }).catch(() => {}), STAYED_MS);
}
