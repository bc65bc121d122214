# A note takes its name and cost from the item, and its look from the template.
note_link: 1-brass_lantern
note_template: 3-bank_note
