// Runs the common Thumb instructions several times faster than rp2040js's decoder does.
//
// It takes only those that touch nothing but registers and plain memory, and stops before any
// other, which rp2040js then runs. Results and cycle counts are rp2040js's own:
// sprint_check.mjs compares the two. Encodings: ARMv6-M Architecture Reference Manual, A5.2.

// ROM, flash and RAM share one buffer, each at its address's top digit times 2 MB.
const FLASH_AT = 0x200000;
const RAM_AT = 0x400000;
const RAM_END = 0x20042000;
const NOT_PLAIN = 0xcfe00000 | 0; // an address with any of these bits is a peripheral's
const buffer = new ArrayBuffer(0x800000);
const bytes = new Uint8Array(buffer);
const halves = new Uint16Array(buffer);
const words = new Int32Array(buffer);

// The flash cache: 16 KB in two ways of 8-byte lines (RP2040 datasheet, 2.6.3.1).
const newer = new Int32Array(1024);
const older = new Int32Array(1024);

export function flushCache() {
  newer.fill(-1);
  older.fill(-1);
}

/** Moves the chip's memories into the shared buffer. Their contents outlast a reset. */
export function shareMemory(mcu) {
  mcu.bootrom = new Uint32Array(buffer, 0, mcu.bootrom.length);
  mcu.flash = new Uint8Array(buffer, FLASH_AT, 0x200000);
  mcu.flash16 = new Uint16Array(buffer, FLASH_AT, 0x100000);
  mcu.flashView = new DataView(buffer, FLASH_AT, 0x200000);
  mcu.sram = new Uint8Array(buffer, RAM_AT, mcu.sram.length);
  mcu.sramView = new DataView(buffer, RAM_AT, mcu.sram.length);
  mcu.core.signed = new Int32Array(mcu.core.registers.buffer);
  flushCache();
}

const place = (address) => ((address >>> 7) & 0x600000) | (address & 0x1fffff);
const inRam = (address) => address >= 0x20000000 && address < RAM_END;

function misses(address) {
  const line = address >>> 3;
  const set = line & 1023;
  if (address >>> 28 !== 1 || newer[set] === line) return 0;
  const hit = older[set] === line;
  older[set] = newer[set];
  newer[set] = line;
  return hit ? 0 : 1;
}

function countBits(list) {
  let count = 0;
  for (; list; list &= list - 1) count++;
  return count;
}

/** Runs for `budget` cycles or until an instruction is not its own. Returns the cycles used. */
export function sprint(core, budget, missCycles) {
  const r = core.signed;
  let pc = r[15] & ~1;
  let cycles = 0;
  let n = +core.N, z = +core.Z, c = +core.C, v = +core.V;

  run: while (cycles < budget && !(pc & NOT_PLAIN)) {
    if (missCycles) cycles += missCycles * misses(pc);
    const op = halves[place(pc) >> 1];
    const low = op & 7, middle = (op >> 3) & 7, high = (op >> 8) & 7, imm5 = (op >> 6) & 31;
    let next = pc + 2, cost = 1, a = 0, b = 0, result = 0;
    // What is left to do after decoding: 1 sets N and Z, 2 adds, 3 subtracts, 4 loads, 5 stores.
    let rest = 0, target = low, size = 4;

    switch (op >> 11) {
      case 0: // LSLS
        a = r[middle];
        if (imm5) c = (a >>> (32 - imm5)) & 1;
        result = a << imm5; rest = 1;
        break;
      case 1: // LSRS
        a = r[middle]; c = (a >>> (imm5 - 1)) & 1;
        result = imm5 ? (a >>> imm5) | 0 : 0; rest = 1;
        break;
      case 2: // ASRS
        a = r[middle]; c = (a >>> (imm5 - 1)) & 1;
        result = a >> (imm5 || 31); rest = 1;
        break;
      case 3: // ADDS, SUBS with a register or three bits
        a = r[middle]; b = op & 0x400 ? imm5 & 7 : r[imm5 & 7]; rest = op & 0x200 ? 3 : 2;
        break;
      case 4: result = op & 255; target = high; rest = 1; break; // MOVS
      case 5: a = r[high]; b = op & 255; target = -1; rest = 3; break; // CMP
      case 6: a = r[high]; b = op & 255; target = high; rest = 2; break; // ADDS
      case 7: a = r[high]; b = op & 255; target = high; rest = 3; break; // SUBS
      case 8: {
        a = r[low]; b = r[middle]; rest = 1;
        const from = (op >> 3) & 15, to = low | ((op >> 4) & 8);
        switch (imm5) {
          case 0: result = a & b; break;
          case 1: result = a ^ b; break;
          case 2: case 3: case 4: // shifts by a register
            b &= 255;
            if (b === 0 || b > 31) break run;
            c = (a >>> (imm5 === 2 ? 32 - b : b - 1)) & 1;
            result = imm5 === 2 ? a << b : imm5 === 3 ? (a >>> b) | 0 : a >> b;
            break;
          case 8: result = a & b; target = -1; break; // TST
          case 9: a = 0; rest = 3; break; // RSBS
          case 10: target = -1; rest = 3; break; // CMP
          case 12: result = a | b; break;
          case 13: result = Math.imul(a, b); break;
          case 14: result = a & ~b; break;
          case 15: result = ~b; break;
          case 5: case 6: case 7: case 11: break run;
          default: // the instructions that reach the high registers
            if (from === 15) break run;
            b = r[from]; rest = 0;
            if (imm5 >= 28) { // BX, BLX; a return from an exception is not plain
              if (low || b < 0) break run;
              if (op & 0x80) { if (from === 14) break run; r[14] = next | 1; }
              next = b & ~1; cost = 2;
            } else if (imm5 >= 24 && to === 15) { next = b & ~1; cost = 2; }
            else if (to === 15 || to === 13) break run;
            else if (imm5 >= 24) r[to] = b;
            else if (imm5 >= 20) { a = r[to]; target = -1; rest = 3; }
            else r[to] += b;
        }
        break;
      }
      case 9: a = ((pc + 4) & ~3) + ((op & 255) << 2); target = high; rest = 4; break;
      case 10: case 11: // loads and stores at the sum of two registers; a size below 0 is signed
        a = (r[middle] + r[imm5 & 7]) | 0; b = (op >> 9) & 7; rest = b < 3 ? 5 : 4;
        size = b === 3 ? -1 : b === 7 ? -2 : 4 >> (b & 3);
        break;
      case 12: case 13: a = (r[middle] + (imm5 << 2)) | 0; rest = op & 0x800 ? 4 : 5; break;
      case 14: case 15: a = (r[middle] + imm5) | 0; size = 1; rest = op & 0x800 ? 4 : 5; break;
      case 16: case 17: a = (r[middle] + (imm5 << 1)) | 0; size = 2; rest = op & 0x800 ? 4 : 5; break;
      case 18: case 19: a = (r[13] + ((op & 255) << 2)) | 0; target = high; rest = op & 0x800 ? 4 : 5; break;
      case 20: r[high] = (pc & ~3) + 4 + ((op & 255) << 2); break; // ADR
      case 21: r[high] = r[13] + ((op & 255) << 2); break;
      case 22:
        if (high === 0) r[13] += op & 0x80 ? -((op & 127) << 2) : (op & 127) << 2;
        else if (high === 2) { // SXTH, SXTB, UXTH, UXTB
          b = op & 0x40 ? 24 : 16;
          r[low] = op & 0x80 ? (r[middle] << b) >>> b : (r[middle] << b) >> b;
        } else if (high === 4 || high === 5) { // PUSH
          a = (r[13] - 4 * countBits(op & 511)) | 0;
          if (!inRam(a)) break run;
          r[13] = a; a = place(a) >> 2;
          for (let i = 0; i < 8; i++) if (op & (1 << i)) { words[a++] = r[i]; cost++; }
          if (op & 256) words[a] = r[14];
        } else break run;
        break;
      case 23: // POP
        if ((high !== 4 && high !== 5) || !inRam(r[13])) break run;
        a = place(r[13]) >> 2; b = countBits(op & 255);
        if (op & 256) {
          if (words[a + b] < 0) break run;
          next = words[a + b] & ~1; cost += 2; r[13] += 4;
        }
        for (let i = 0; i < 8; i++) if (op & (1 << i)) r[i] = words[a++];
        r[13] += 4 * b; cost += b;
        break;
      case 24: case 25: // STMIA, LDMIA
        b = r[high];
        if (!inRam(b) || b & 3) break run;
        a = place(b) >> 2;
        for (let i = 0; i < 8; i++) {
          if (!(op & (1 << i))) continue;
          if (op & 0x800) r[i] = words[a++]; else words[a++] = r[i];
          cost++;
        }
        if (!(op & (1 << high))) r[high] = b + 4 * (cost - 1);
        break;
      case 26: case 27: // B on a condition
        switch ((op >> 9) & 7) {
          case 0: a = z; break;
          case 1: a = c; break;
          case 2: a = n; break;
          case 3: a = v; break;
          case 4: a = c & ~z; break;
          case 5: a = n ^ v ^ 1; break;
          case 6: a = (n ^ v ^ 1) & ~z; break;
          default: break run;
        }
        if (a !== (high & 1)) { next += 2 + ((op << 24) >> 23); cost = 2; }
        break;
      case 28: next += 2 + ((op << 21) >> 20); cost = 2; break; // B
      case 30: // BL, if its offset is within 4 MB
        b = halves[place(next) >> 1];
        if (b >> 11 !== 31) break run;
        r[14] = (pc + 4) | 1; next = pc + 4 + (((op << 21) >> 9) | ((b & 0x7ff) << 1)); cost = 3;
        break;
      default: break run;
    }

    if (rest === 4) {
      if (a & NOT_PLAIN || a >= RAM_END || a & ((size < 0 ? -size : size) - 1)) break;
      if (missCycles) cost += missCycles * misses(a);
      a = place(a); cost++;
      if (size === 4) r[target] = words[a >> 2];
      else if (size > 0) r[target] = size === 1 ? bytes[a] : halves[a >> 1];
      else r[target] = size === -1 ? (bytes[a] << 24) >> 24 : (halves[a >> 1] << 16) >> 16;
    } else if (rest === 5) {
      if (!inRam(a) || a & (size - 1)) break;
      a = place(a); cost++;
      if (size === 4) words[a >> 2] = r[target];
      else if (size === 1) bytes[a] = r[target];
      else halves[a >> 1] = r[target];
    } else if (rest) {
      if (rest === 2) {
        result = (a + b) | 0;
        c = ((a & b) | ((a | b) & ~result)) >>> 31; v = ((a ^ result) & (b ^ result)) >>> 31;
      } else if (rest === 3) {
        result = (a - b) | 0;
        c = ((a & ~b) | ((a | ~b) & ~result)) >>> 31; v = ((a ^ b) & (a ^ result)) >>> 31;
      }
      n = result >>> 31; z = result === 0 ? 1 : 0;
      if (target >= 0) r[target] = result;
    }
    pc = next;
    cycles += cost;
  }

  r[15] = pc;
  core.N = n === 1; core.Z = z === 1; core.C = c === 1; core.V = v === 1;
  return cycles;
}
