// Seeded random numbers, which JavaScript lacks: Marsaglia's xorshift, and Box and Muller's method.

export class Chance {
  constructor(seed) {
    this.state = seed | 1;
  }

  bits() {
    this.state ^= this.state << 13;
    this.state ^= this.state >>> 17;
    this.state ^= this.state << 5;
    return this.state >>> 0;
  }

  gauss() {
    const radius = Math.sqrt(-2 * Math.log(this.bits() / 2 ** 32));
    return radius * Math.cos((2 * Math.PI * this.bits()) / 2 ** 32);
  }
}
