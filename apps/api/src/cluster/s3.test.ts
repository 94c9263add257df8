import { spawn, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { flow, node } from '@weir/core/testing';
import { AwsClient } from 'aws4fetch';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { openS3Blobs } from '../artifacts/s3-blobs.ts';
import { WeirProcess } from '../testing/weir-process.ts';
import { freePort } from './testing/free-port.ts';

describe.skipIf(spawnSync('weed', ['version']).error && !process.env.CI)('artifacts in SeaweedFS', () => {
  const keys = { accessKeyId: 'weir-test', secretAccessKey: 'weir-test-secret', region: 'us-east-1' };
  const dir = mkdtempSync(join(tmpdir(), 'weir-s3-'));
  let url;
  let env;
  let weed;

  beforeAll(async () => {
    const credentials = [{ accessKey: keys.accessKeyId, secretKey: keys.secretAccessKey }];
    writeFileSync(
      join(dir, 's3.json'),
      JSON.stringify({ identities: [{ name: 'weir', credentials, actions: ['Admin', 'Read', 'Write'] }] }),
    );
    const ports = {};
    for (const part of ['master', 'volume', 'filer', 's3']) {
      for (const flag of [`${part}.port`, `${part}.port.grpc`]) ports[flag] = await freePort();
    }
    const flags = Object.entries(ports).map(([flag, port]) => `-${flag}=${port}`);
    const fixed = [
      '-ip=127.0.0.1',
      '-ip.bind=127.0.0.1',
      '-s3',
      '-s3.config=s3.json',
      '-s3.port.iceberg=0',
      '-master.telemetry=false',
    ];
    weed = spawn(
      'weed',
      ['server', `-dir=${dir}`, '-master.volumeSizeLimitMB=64', '-volume.minFreeSpace=0', ...fixed, ...flags],
      { cwd: dir, stdio: 'ignore' },
    );

    const bucket = `http://127.0.0.1:${ports['s3.port']}/weir`;
    const client = new AwsClient({ ...keys, service: 's3', retries: 0 });
    const put = (address) =>
      client.fetch(address, { method: 'PUT' }).then(
        ({ ok }) => ok,
        () => false,
      );
    while (!(await put(bucket))) {
      if (weed.exitCode !== null) throw new Error('SeaweedFS has exited.');
      await new Promise((resolve) => setTimeout(resolve, 200));
    }
    url = `${bucket}/files`;
    env = {
      WEIR_S3_URL: url,
      WEIR_S3_ACCESS_KEY_ID: keys.accessKeyId,
      WEIR_S3_SECRET_ACCESS_KEY: keys.secretAccessKey,
      WEIR_ENCRYPTION_KEY: 'k'.repeat(32),
    };
  }, 120_000);

  afterAll(() => {
    weed?.kill('SIGKILL');
    rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
  });

  test('pass between processes that share no folder', async () => {
    const api = await WeirProcess.start({ env, flags: ['--no-worker'] });
    const worker = await WeirProcess.start({ env: { ...env, ...api.env }, worker: true });
    onTestFinished(() => Promise.all([api.close(), worker.close()]));

    const bytes = randomBytes(9_000_000);
    const large = await api.upload('large.bin', bytes);
    expect((await api.download(large)).equals(bytes)).toBe(true);
    const part = await api.fetch(`/artifacts/${large.id}`, { headers: { range: 'bytes=100-103' } });
    expect([part.status, Buffer.from(await part.arrayBuffer())]).toEqual([206, bytes.subarray(100, 104)]);

    const workflow = flow(
      { read: node('TRANSFORM_EXTRACT'), draw: node('AI_IMAGE', { prompt: '{{ text }}' }) },
      {
        inputs: { file: 'file' },
        wires: ['$inputs.file -> read.input', 'read.value -> draw.text'],
        outputs: { text: 'read.value', image: 'draw.image' },
      },
    );
    const { outputs } = await api.run(workflow, {
      dryRun: true,
      inputs: { file: await api.upload('a.txt', 'A weir.') },
    });
    expect([outputs.text, (await api.download(outputs.image)).toString('latin1', 1, 4)]).toEqual(['A weir.', 'PNG']);
    expect(existsSync(join(api.dataDir, 'artifacts'))).toBe(false);

    const blobs = await openS3Blobs({ url, ...keys }, dir);
    await blobs.remove(large.sha256);
    await expect(blobs.read(large.sha256)).rejects.toThrow('404');
  });

  test('a wrong key stops the start', async () => {
    await expect(openS3Blobs({ url, ...keys, secretAccessKey: 'wrong' }, dir)).rejects.toThrow(
      /WEIR_S3_URL cannot be written to.*403/,
    );
  });
});
