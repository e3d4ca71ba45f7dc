// What browsers have, and TypeScript's own list lacks.

interface Navigator {
  getBattery?: () => Promise<{ level: number; charging: boolean }>;
}

interface Window {
  MediaStreamTrackProcessor?: new (options: {
    track: MediaStreamTrack;
    maxBufferSize: number;
  }) => { readable: ReadableStream<VideoFrame> };
}

// In an audio worklet.
declare const currentTime: number;
declare const sampleRate: number;
declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(name: string, processor: typeof AudioWorkletProcessor): void;
