export const NO_ANSWER = "The site did not answer. Try again in a moment.";
let timer;

export function toast(sentence) {
  const element = document.getElementById("toast");
  element.textContent = sentence;
  clearTimeout(timer);
  timer = setTimeout(() => (element.textContent = ""), 5000);
}

export const toastNoAnswer = () => toast(NO_ANSWER);
