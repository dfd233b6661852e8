// What the host sends, as src/table/host/phone and src/contents make it. Only the type checker reads this.

/**
 * @typedef {number} Id
 * @typedef {object} Command The page never looks inside one.
 * @typedef {{Commands: Command[]} | "Undo"} Change
 * @typedef {{said: string[], effects: string[], healing: [Id, string] | null}} Done
 * @typedef {{id: number, by: string | null, text: string}} News
 *
 * @typedef {{name: string | null, edge: string, percent_full: number, is_current: boolean}} Band
 * @typedef {{label: string, value: string, margin: string, bands: Band[]}} Gauge
 * @typedef {{label: string, text: string, is_marked: boolean}} Figure
 * @typedef {{item: Id, label: string, command: Command}} Shortcut
 * @typedef {{name: string, left: string, spend: Command | null, regain: Command | null}} Spendable
 * @typedef {"actions" | "move" | "give"} Step
 * @typedef {"gear" | "add" | "status" | "character" | "party" | "places"} Tab
 */

/**
 * @typedef {object} Row
 * @property {Id} id
 * @property {number} depth
 * @property {string} name
 * @property {string} label
 * @property {number} count
 * @property {string} quantity
 * @property {"Equipped" | "Loose" | "Dropped"} position
 * @property {string[]} amounts
 * @property {boolean} is_container
 * @property {string} fill
 * @property {number | null} percent_full
 */

/**
 * @typedef {object} Character
 * @property {string[]} heading
 * @property {Figure[]} abilities
 * @property {Figure[]} main
 * @property {{title: string, figures: Figure[]}[]} parts
 * @property {string} attack_title
 * @property {{cells: string[]}[]} attacks
 * @property {string[]} faults
 */

/**
 * @typedef {object} Sheet
 * @property {Id} id
 * @property {string[]} title The first part is the name.
 * @property {string | null} headline
 * @property {Gauge[]} gauges
 * @property {string | null} hit_points
 * @property {number | null} health
 * @property {Character | null} character
 * @property {Row[]} items
 * @property {string} purse
 * @property {string | null} wealth
 * @property {string[]} warnings
 * @property {string[]} remarks
 * @property {[Id, string][] | null} prices Only a shop has them.
 * @property {Shortcut[]} shortcuts
 * @property {Spendable[]} spendables
 */

/**
 * @typedef {object} Summary
 * @property {Id} id
 * @property {string | null} heading
 * @property {string} name
 * @property {string} load
 * @property {string} band
 * @property {string} speed
 * @property {string} hit_points
 * @property {string} light
 * @property {string} food
 * @property {string} whereabouts
 * @property {boolean} is_slowest
 */

/**
 * @typedef {object} Table
 * @property {string} name
 * @property {string} clock
 * @property {string} player
 * @property {Sheet[]} characters
 * @property {{carriers: Summary[], lines: string[]}} party
 * @property {Id[]} places
 */

/**
 * @typedef {object} Offer
 * @property {string} label
 * @property {string} share
 * @property {Command} command
 * @property {string[]} said
 * @property {string[]} changes
 * @property {{message: string} | null} refusal
 */

/**
 * @typedef {object} Menu
 * @property {string} title
 * @property {string[]} remarks
 * @property {{place: string, facts: string, figures: [string, string][], elsewhere: string} | null} details
 * @property {number} pieces
 * @property {string} example
 * @property {Offer[]} offers
 * @property {Step[]} steps
 * @property {{label: string, typed: string}[]} completions
 */

/**
 * A menu that is open: what it asks the host, and the last answer.
 * @typedef {object} Prompt
 * @property {"item" | "add" | "pay" | "hit_points"} about
 * @property {string} typed
 * @property {Id} [item]
 * @property {Step} [step]
 * @property {Menu} [menu]
 * @property {string} [answered] The question that `menu` answers.
 * @property {string} [refusal]
 * @property {boolean} [isSending]
 */

export {};
