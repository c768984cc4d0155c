// node run-wgsl.cjs FILE...: compiles each file on Dawn, from the npm package `webgpu`, and fails on
// any message. If it has an entry point `answer`, runs that on the next batch of stdin, in the way
// of tools/conformance/checks/shader/pairs.h.
'use strict';
const fs = require('node:fs');
const { pathToFileURL } = require('node:url');

const PAIR_SIZE = 32, WORKGROUP_SIZE = 64;

async function compile(device, file, code) {
    const module = device.createShaderModule({ code });
    const { messages } = await module.getCompilationInfo();
    for (const { lineNum, message } of messages)
        console.error(`${file}:${lineNum}: ${message}\n${code.split('\n')[lineNum - 1]}`);
    if (messages.length)
        process.exit(1);
    return module;
}

async function answer(device, module, pairs) {
    const { STORAGE, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
    const size = pairs.length;
    const buffer = device.createBuffer({ size, usage: STORAGE | COPY_SRC | COPY_DST });
    const result = device.createBuffer({ size, usage: MAP_READ | COPY_DST });
    const pipeline = device.createComputePipeline({
        layout: 'auto',
        compute: { module, entryPoint: 'answer' },
    });
    device.queue.writeBuffer(buffer, 0, new Uint8Array(pairs));
    const commands = device.createCommandEncoder();
    const pass = commands.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, device.createBindGroup({
        layout: pipeline.getBindGroupLayout(0),
        entries: [{ binding: 0, resource: { buffer } }],
    }));
    pass.dispatchWorkgroups(Math.ceil(size / PAIR_SIZE / WORKGROUP_SIZE));
    pass.end();
    commands.copyBufferToBuffer(buffer, 0, result, 0, size);
    device.queue.submit([commands.finish()]);
    await result.mapAsync(GPUMapMode.READ);
    fs.writeFileSync(1, new Uint8Array(result.getMappedRange()));
    buffer.destroy();
    result.destroy();
}

async function main() {
    // `import` alone would not look in NODE_PATH.
    const dawn = await import(pathToFileURL(require.resolve('webgpu')));
    Object.assign(globalThis, dawn.globals);
    globalThis.gpu = dawn.create([]); // Dawn crashes if this is collected
    const adapter = await gpu.requestAdapter();
    if (!adapter)
        throw new Error('WebGPU finds no adapter');
    const device = await adapter.requestDevice();
    let questions = fs.readFileSync(0);
    for (const file of process.argv.slice(2)) {
        const code = fs.readFileSync(file, 'utf8');
        device.pushErrorScope('validation');
        const module = await compile(device, file, code);
        if (code.includes('fn answer(')) {
            const end = 4 + PAIR_SIZE * questions.readUInt32LE(0);
            await answer(device, module, questions.subarray(4, end));
            questions = questions.subarray(end);
        }
        const error = await device.popErrorScope();
        if (error)
            throw new Error(`${file}: ${error.message}`);
    }
}

main().then(() => process.exit(0), error => {
    console.error(error);
    process.exit(1);
});
