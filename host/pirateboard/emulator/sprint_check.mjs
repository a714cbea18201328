// Runs every 16-bit opcode on sprint.mjs and on rp2040js from the same random states, and prints
// how many sprint took and where the two differ. Usage: node sprint_check.mjs RP2040JS_FOLDER
import { Chance } from './chance.mjs';
import library from './library.mjs';
import { shareMemory, sprint } from './sprint.mjs';

const STATES = 12;
const WINDOW = 4096; // of RAM: every pointer here stays inside it
const CODE = 0x20000400;
const chance = new Chance(1);
const [ours, theirs] = [new library.RP2040(), new library.RP2040()];
shareMemory(ours);
const ram = Uint8Array.from({ length: WINDOW }, () => chance.bits());
const EDGES = [0, 1, 31, 32, -1, 0x7fffffff, 0x80000000];

function value(state) {
  const bits = chance.bits();
  if (state % 3 === 0) return bits & 1 ? EDGES[bits % EDGES.length] : bits | 0x40000000;
  return bits & 1 ? 0x20000200 + (bits & (state % 3 === 1 ? 0x3fc : 0x3fe)) : (bits >> 1) & 31;
}

function outcome(mcu, cycles) {
  const memory = Buffer.from(mcu.sram.buffer, mcu.sram.byteOffset, WINDOW);
  return { state: [cycles, mcu.core.APSR, ...mcu.core.registers].join(), memory };
}

let compared = 0;
const differences = [];
for (let opcode = 0; opcode < 0x10000; opcode++) {
  for (let state = 0; state < STATES; state++) {
    const registers = [...Array.from({ length: 13 }, () => value(state)), 0x20000800, value(state)];
    const [flags, second] = [chance.bits(), chance.bits() | 0xd000];
    for (const mcu of [ours, theirs]) {
      mcu.sram.set(ram);
      mcu.core.registers.set([...registers, CODE + 2 * (state & 1)]);
      mcu.core.APSR = flags;
      mcu.writeUint16(mcu.core.PC, opcode);
      mcu.writeUint16(mcu.core.PC + 2, second & 0xffff);
    }
    const cycles = sprint(ours.core, 1, 0);
    // An instruction that sprint declines must be left untouched.
    const wanted = outcome(theirs, cycles && theirs.core.executeInstruction());
    const got = outcome(ours, cycles);
    if (got.state !== wanted.state || !got.memory.equals(wanted.memory)) {
      differences.push(`${opcode.toString(16)}: ${got.state} for ${wanted.state}`);
    }
    compared += cycles > 0;
  }
}
console.log(JSON.stringify({ compared, differences: differences.slice(0, 5) }));
