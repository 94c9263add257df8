export interface PlaceholderMedia {
  readonly bytes: Buffer;
  readonly mime: string;
}
