// What the host sends, as src/table/host/phone and src/contents make it. Only the type checker reads this.

/**
 * @typedef {number} Id
 * @typedef {{Roll?: object}} Command The page looks inside one only to give a roll its edge.
 * @typedef {{Commands: Command[]} | "Undo"} Change
 * @typedef {{said: string[], effects: string[], healing: [Id, string] | null, still_hurt: Id[]}} Done
 * @typedef {{id: number, by: string | null, text: string}} News
 *
 * @typedef {{name: string | null, edge: string, percent_full: number, is_current: boolean}} Band
 * @typedef {{label: string, value: string, margin: string, bands: Band[]}} Gauge
 * @typedef {{name: string, label: string, text: string, is_marked: boolean}} Figure
 * @typedef {{item: Id, label: string, command: Command}} Shortcut
 * @typedef {"advantage" | "disadvantage"} Edge
 * @typedef {"roll" | "condition" | "spells" | "cast" | "level" | "rest" | "initiative"} Topic
 * @typedef {{id: Id, name: string, initiative: number | null, has_turn: boolean, is_fallen: boolean, hit_points: string, conditions: string[]}} Fighter
 * @typedef {{round: number, rows: Fighter[]}} Fight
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
 * @property {string | null} hands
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
 * @property {Play | null} play Only the player's own characters have it.
 */

/**
 * @typedef {object} Play
 * @property {PlayRow[]} rows
 * @property {[string, Command][]} figures
 * @property {[string, Command][]} others
 * @property {string} spells
 * @property {boolean} can_cast_higher
 * @property {boolean} has_advantage
 * @property {boolean} has_earned_a_level
 * @property {Command | null} recover
 */

/**
 * @typedef {object} PlayRow
 * @property {string} heading
 * @property {string} name
 * @property {string} figures
 * @property {string} about
 * @property {Command | null} roll
 * @property {[string, Command][]} variations
 * @property {boolean} can_be_spent
 * @property {Command | null} spend
 * @property {Command | null} regain
 * @property {Command | null} wield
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
 * @property {Fight | null} fight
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
 * @property {"item" | "add" | "pay" | "hit_points" | "play"} about
 * @property {Topic} [topic]
 * @property {string} typed
 * @property {Id} [item]
 * @property {Step} [step]
 * @property {Menu} [menu]
 * @property {string} [answered] The question that `menu` answers.
 * @property {string} [refusal]
 * @property {boolean} [isSending]
 */

export {};
