// Saves a result's files. The engine draws only SVG, so a PNG or a PDF is made from that here.
import { fileName, make } from "./dom.js";

const DOTS_PER_PIXEL = 2;

/** @param {BlobPart} svg */
export const addressOf = (svg) => URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));

/**
 * @param {BlobPart} svg
 * @param {string} type
 */
async function rasterise(svg, type) {
  const image = make("img", { src: addressOf(svg) });
  await image.decode();
  const [width, height] = [image.width * DOTS_PER_PIXEL, image.height * DOTS_PER_PIXEL];
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
  URL.revokeObjectURL(image.src);
  return { width, height, blob: await canvas.convertToBlob({ type, quality: 0.95 }) };
}

/**
 * One page that holds the picture as an image.
 * @param {BlobPart} svg
 */
async function pdfOf(svg) {
  const { width, height, blob } = await rasterise(svg, "image/jpeg");
  const [across, down] = [width, height].map((dots) => (0.75 * dots) / DOTS_PER_PIXEL);
  const drawing = `${across} 0 0 ${down} 0 0 cm /Picture Do`;
  const image = `/Subtype/Image/Width ${width}/Height ${height}/ColorSpace/DeviceRGB`;
  const objects = [
    ["<</Type/Catalog/Pages 2 0 R>>"],
    ["<</Type/Pages/Kids[3 0 R]/Count 1>>"],
    [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 ${across} ${down}]/Contents 4 0 R/Resources<</XObject<</Picture 5 0 R>>>>>>`,
    ],
    [`<</Length ${drawing.length}>>stream\n${drawing}\nendstream`],
    [
      `<<${image}/BitsPerComponent 8/Filter/DCTDecode/Length ${blob.size}>>stream\n`,
      blob,
      "\nendstream",
    ],
  ];
  let [file, index] = [new Blob(["%PDF-1.4\n"]), "xref\n0 6\n0000000000 65535 f \n"];
  for (const [place, parts] of objects.entries()) {
    index += `${String(file.size).padStart(10, "0")} 00000 n \n`;
    file = new Blob([file, `${place + 1} 0 obj\n`, ...parts, "\nendobj\n"]);
  }
  return new Blob([
    file,
    index,
    `trailer\n<</Size 6/Root 1 0 R>>\nstartxref\n${file.size}\n%%EOF\n`,
  ]);
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
async function contentOf(name, bytes) {
  const isDrawn = new TextDecoder().decode(bytes.subarray(0, 4)) === "<svg";
  if (isDrawn && /\.png$/i.test(name)) return (await rasterise(bytes, "image/png")).blob;
  return isDrawn && /\.pdf$/i.test(name) ? pdfOf(bytes) : new Blob([bytes]);
}

/**
 * @param {string} path
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function downloadButton(path, bytes) {
  const name = fileName(path);
  const onclick = async () => {
    const href = URL.createObjectURL(await contentOf(name, bytes));
    make("a", { href, download: name }).click();
  };
  return make("button", { type: "button", onclick }, name);
}
