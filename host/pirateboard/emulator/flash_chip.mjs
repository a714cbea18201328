// The Pico's W25Q16 flash chip. rp2040js reads flash, but ignores erasing and programming.
import library from './library.mjs';
import { flushCache } from './sprint.mjs';

const PROGRAM = 0x02, STATUS = 0x05, ERASE = 0x20, UNIQUE_ID = 0x4b, JEDEC = 0x9f, ERASE_BLOCK = 0xd8;
const JEDEC_ID = [0, 0xef, 0x40, 0x15];
// The datasheet's typical times.
const ERASE_NS = 45e6;
const PAGE_NS = 0.4e6;
// Peripherals, and their registers.
const SSI = 0x18000, TX_LEVEL = 0x20, RX_LEVEL = 0x24, RAW_INTERRUPTS = 0x34, CLEAR = 0x48, DATA = 0x60;
const IO_QSPI = 0x40018, SELECT_CONTROL = 0x0c;

export function fitFlashChip(mcu, uid) {
  let selected = false, control = 0, command = [], replies = [], busyUntilNs = 0;

  function finish() {
    const address = ((command[1] << 16) | (command[2] << 8) | command[3]) & (mcu.flash.length - 1);
    if (command[0] === ERASE || command[0] === ERASE_BLOCK) {
      mcu.flash.fill(0xff, address, address + (command[0] === ERASE ? 4096 : 65536));
      busyUntilNs = mcu.clock.nanos + ERASE_NS;
    } else if (command[0] === PROGRAM) {
      command.slice(4).forEach((byte, at) => (mcu.flash[address + at] &= byte));
      busyUntilNs = mcu.clock.nanos + PAGE_NS;
    }
    flushCache();
  }

  function reply() {
    const at = command.length - 1;
    if (command[0] === JEDEC) return JEDEC_ID[at] ?? 0;
    if (command[0] === UNIQUE_ID) return uid[at - 5] ?? 0;
    return command[0] === STATUS && mcu.clock.nanos < busyUntilNs ? 1 : 0;
  }

  const pins = (mcu.peripherals[IO_QSPI] = new library.BasePeripheral(mcu, 'IO_QSPI'));
  pins.readUint32 = (offset) => (offset === SELECT_CONTROL ? control : 0);
  pins.writeUint32 = (offset, value) => {
    if (offset !== SELECT_CONTROL) return;
    control = value;
    const drivenLow = ((value >> 8) & 3) === 2;
    if (drivenLow === selected) return;
    if (selected) finish();
    [selected, command, replies] = [drivenLow, [], []];
  };

  const ssi = mcu.peripherals[SSI];
  const read = ssi.readUint32.bind(ssi), write = ssi.writeUint32.bind(ssi);
  ssi.writeUint32 = (offset, value) => {
    if (offset !== DATA) return write(offset, value);
    if (selected) command.push(value & 0xff);
    replies.push(selected ? reply() : 0);
  };
  ssi.readUint32 = (offset) => {
    if (offset === DATA) return replies.shift() ?? 0;
    if (offset === RX_LEVEL) return replies.length;
    return [TX_LEVEL, RAW_INTERRUPTS, CLEAR].includes(offset) ? 0 : read(offset);
  };
}
