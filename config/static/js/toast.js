let timer;

export function toast(sentence) {
  const element = document.getElementById("toast");
  element.textContent = sentence;
  clearTimeout(timer);
  timer = setTimeout(() => (element.textContent = ""), 5000);
}
