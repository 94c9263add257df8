export { placeholderAudio } from './audio.ts';
export { placeholderImage } from './image.ts';
export type { PlaceholderMedia } from './media.ts';
export { placeholderVideo } from './video.ts';
