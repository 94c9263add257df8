import { describe, expect, it, vi } from 'vitest';
import { useWeir } from '../testing/use-weir.ts';
import { fireSchedules } from './scheduler.ts';
import { addTrigger, eventually, refusalOf } from './testing/helpers.ts';
import { openTestWeir, passThrough } from './testing/open-test-weir.ts';

describe('with a clock that the test moves', () => {
  async function daily(settings = {}) {
    const weir = await openTestWeir('2027-10-30T12:00Z');
    const { id: workflowId } = await weir.workflows.create(passThrough, 'test');
    const given = { type: 'schedule', cron: '30 2 * * *', timeZone: 'Europe/Berlin', inputs: {}, catchUp: true };
    const { id } = await weir.triggers.create(workflowId, { ...given, ...settings }, 'test');
    /** As three processes would, at once. Gives how many runs there are afterwards. */
    async function fireAt(time) {
      vi.setSystemTime(`2027-${time}Z`);
      await Promise.all([1, 2, 3].map(() => fireSchedules(weir)));
      return (await weir.store.db.select().from(weir.store.tables.runs)).length;
    }
    return { weir, workflowId, id, fireAt };
  }

  it('fires each tick once, through a repeated hour', async () => {
    const { fireAt } = await daily();
    const counts = [];
    for (const time of ['10-31T00:29', '10-31T00:30', '10-31T00:31', '10-31T01:30', '11-01T01:30']) {
      counts.push(await fireAt(time));
    }
    expect(counts).toEqual([0, 1, 1, 1, 2]);
  });

  it('starts no second run after a crash between storing the run and moving on', async () => {
    const { weir, id, fireAt } = await daily();
    const { nextTickAt } = await weir.triggers.get(id);
    await fireAt('10-31T00:30');
    await weir.store.write((tx) => tx.update(weir.store.tables.triggers).set({ nextTickAt }));
    expect(await fireAt('10-31T00:35')).toBe(1);
    expect((await weir.triggers.get(id)).nextTickAt).toBe(Date.parse('2027-11-01T01:30Z'));
  });

  it('makes up for all missed ticks with one run', async () => {
    const { fireAt } = await daily();
    expect([await fireAt('11-05T12:00'), await fireAt('11-05T12:01'), await fireAt('11-06T01:30')]).toEqual([1, 1, 2]);
  });

  it('or says that it missed them', async () => {
    const { weir, id, fireAt } = await daily({ catchUp: false });
    expect(await fireAt('11-05T12:00')).toBe(0);
    expect((await weir.triggers.get(id)).lastOutcome.error).toContain('2027-10-31T00:30:00.000Z was missed');
    expect(await fireAt('11-06T01:30')).toBe(1);
  });

  it('does not drop a tick that is on time along with those that it missed', async () => {
    const { fireAt } = await daily({ catchUp: false });
    expect([await fireAt('11-05T01:30:20'), await fireAt('11-05T01:30:21')]).toEqual([0, 1]);
  });

  it('owes nothing for the time that it was off, or its workflow deleted', async () => {
    const { weir, workflowId, id, fireAt } = await daily();
    await weir.triggers.update(id, { enabled: false });
    expect(await fireAt('11-02T12:00')).toBe(0);
    await weir.triggers.update(id, { enabled: true });
    await weir.workflows.setDeleted(workflowId, true);
    expect(await fireAt('11-04T12:00')).toBe(0);
    await weir.workflows.setDeleted(workflowId, false);
    expect([await fireAt('11-04T12:01'), await fireAt('11-05T01:30')]).toEqual([0, 1]);
  });

  it('says why a later version does not take its inputs, and goes on', async () => {
    const { weir, workflowId, id, fireAt } = await daily();
    await weir.workflows.saveDraft(workflowId, { ...passThrough, inputs: { topic: { type: 'text' } } });
    await weir.workflows.publish(workflowId, 'test');
    expect(await fireAt('10-31T00:30')).toBe(0);
    expect(await weir.triggers.get(id)).toMatchObject({
      lastOutcome: { error: 'The input "topic" (text) is required.' },
      nextTickAt: Date.parse('2027-11-01T01:30Z'),
    });
  });
});

describe('on a real server', () => {
  const setting = useWeir();
  const everySecond = { type: 'schedule', cron: '* * * * * *', inputs: { who: 'Ada' } };

  it('refuses a bad line, zone or input', async () => {
    const refusal = (settings) => refusalOf(setting.weir, { ...everySecond, ...settings });
    expect(await refusal({ cron: '0 25 * * *' })).toMatch(/^400 .*hour.*25/);
    expect(await refusal({ timeZone: 'Mars' })).toMatch(/^400 .*no time zone "Mars"/);
    expect(await refusal({ inputs: { who: 7 } })).toMatch(/^400 .*"who" must be text/);
  });

  it('goes on after kill -9, and stops cleanly', async () => {
    const { weir } = setting;
    const { id, nextTicks } = await addTrigger(weir, everySecond);
    expect(nextTicks).toEqual([nextTicks[0], nextTicks[0] + 1000, nextTicks[0] + 2000]);
    const firedAfter = (time) =>
      eventually(async () => {
        const { lastOutcome } = await weir.get(`/triggers/${id}`);
        expect(lastOutcome?.at).toBeGreaterThan(time);
        return weir.ended(lastOutcome.runId);
      });
    await firedAfter(0);
    await weir.restart();
    expect(await firedAfter(Date.now())).toMatchObject({
      outputs: { text: 'Hello Ada' },
      startedBy: `schedule ${id.slice(-8)}`,
    });
    expect(await weir.stop()).toBe(0);
    expect(weir.output).not.toContain('are held up');
  });
});
