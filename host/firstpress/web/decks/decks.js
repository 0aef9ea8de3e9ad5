// Shrinks photos before they are sent: a few dozen from a camera would pass the upload limit.
const LARGE_BYTES = 300_000;
const PIXELS = 800;

const done = new WeakSet();

async function shrunk(file) {
  if (file.size < LARGE_BYTES || file.type !== "image/jpeg") return file;
  try {
    const photo = await createImageBitmap(file);
    const scale = Math.min(1, PIXELS / Math.max(photo.width, photo.height));
    const canvas = new OffscreenCanvas(Math.ceil(photo.width * scale), Math.ceil(photo.height * scale));
    const pen = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" });
    pen.drawImage(photo, 0, 0, canvas.width, canvas.height);
    photo.close();
    return new File([await canvas.convertToBlob({ type: file.type, quality: 0.92 })], file.name);
  } catch {
    return file; // The host says what is wrong with it.
  }
}

addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  const input = form.querySelector("input[type=file]");
  if (!input || [...input.files].every((file) => done.has(file))) return;
  event.preventDefault();
  submitter.disabled = true;
  const smaller = new DataTransfer();
  for (const file of input.files) smaller.items.add(await shrunk(file));
  input.files = smaller.files;
  for (const file of input.files) done.add(file);
  submitter.disabled = false;
  setTimeout(() => form.requestSubmit(submitter));
});
