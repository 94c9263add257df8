import type { RunEvent } from '@weir/core';
import { Pause, Play, SkipForward, StepBack, StepForward } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useRunChanges } from '../../run/run-store.ts';
import type { RunView } from '../../run/run-view.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { formatDuration } from '../../ui/format.ts';
import { useT } from '../locales/index.ts';

const SPEEDS = [1, 4, 16];
const LONGEST_PAUSE_MS = 900;
const SHORTEST_PAUSE_MS = 250;
/** A long log shortens the shortest pause, so that those alone never take longer than this. */
const STRETCHED_MS = 10_000;

/** How long a replay waits before an event: as long as the run did, but instants are stretched and long waits cut. */
function pauseBefore(events: RunEvent[], index: number): number {
  const gapMs = index === 0 ? 0 : (events[index]?.at ?? 0) - (events[index - 1]?.at ?? 0);
  return Math.min(Math.max(gapMs, Math.min(SHORTEST_PAUSE_MS, STRETCHED_MS / events.length)), LONGEST_PAUSE_MS);
}

interface ScrubberProps {
  run: RunView;
  /** With no `seq`, back to the run as it is now. */
  onSeek: (seq?: number) => void;
}

/** Moves through a run's log an event at a time, so that a run of one millisecond can be followed too. */
export function Scrubber({ run, onSeek }: ScrubberProps): ReactNode {
  const t = useT();
  useRunChanges(run);
  const [isPlaying, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(1);
  const { events, rewound } = run;
  const { seq } = run.state;

  useEffect(() => {
    if (!isPlaying) return;
    let before = performance.now();
    let unspentMs = 0;
    let frame = requestAnimationFrame(function advance(now) {
      unspentMs += Math.min(now - before, LONGEST_PAUSE_MS) * speed;
      before = now;
      let reached = run.state.seq;
      while (reached < run.events.length && unspentMs >= pauseBefore(run.events, reached)) {
        unspentMs -= pauseBefore(run.events, reached++);
      }
      if (reached >= run.events.length) {
        onSeek();
        return setPlaying(false);
      }
      if (reached !== run.state.seq) onSeek(reached);
      frame = requestAnimationFrame(advance);
    });
    return () => cancelAnimationFrame(frame);
  }, [isPlaying, speed, run, onSeek]);

  function goTo(to: number): void {
    setPlaying(false);
    onSeek(to < events.length ? to : undefined);
  }
  function togglePlay(): void {
    if (!isPlaying && !rewound) onSeek(0);
    setPlaying(!isPlaying);
  }

  const where = t('eventOf', { seq, total: events.length });
  const elapsedMs = seq === 0 ? 0 : (events[seq - 1]?.at ?? 0) - (events[0]?.at ?? 0);
  return (
    <section aria-label={t('replay')} className="flex h-11 shrink-0 items-center gap-1 border-t px-3">
      <Button
        size="sm"
        icon={isPlaying ? Pause : Play}
        className="mr-1 w-20"
        disabled={events.length === 0}
        onClick={togglePlay}
      >
        {t(isPlaying ? 'pause' : 'replay')}
      </Button>
      <IconButton size="sm" icon={StepBack} label={t('stepBack')} disabled={seq === 0} onClick={() => goTo(seq - 1)} />
      <IconButton size="sm" icon={StepForward} label={t('stepOn')} disabled={!rewound} onClick={() => goTo(seq + 1)} />
      <input
        type="range"
        aria-label={t('position')}
        aria-valuetext={where}
        className="mx-2 min-w-0 flex-1 cursor-pointer"
        max={events.length}
        value={seq}
        onChange={(event) => goTo(event.target.valueAsNumber)}
      />
      <span className="w-44 shrink-0 truncate text-right text-xs text-muted tabular-nums">
        {where} · {formatDuration(elapsedMs)}
      </span>
      <Button
        size="sm"
        variant="ghost"
        className="w-10 tabular-nums"
        aria-label={t('speed', { speed })}
        onClick={() => setSpeed(SPEEDS.find((next) => next > speed) ?? 1)}
      >
        {speed}×
      </Button>
      <IconButton
        size="sm"
        icon={SkipForward}
        label={t(run.ended ? 'toEnd' : 'toNow')}
        disabled={!rewound}
        onClick={() => goTo(events.length)}
      />
    </section>
  );
}
