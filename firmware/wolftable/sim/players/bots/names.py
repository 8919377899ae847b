"""What the bots are called, in the order in which they sit down."""

BOT_NAMES = (
    *("Bram", "Cleo", "Dov", "Edda", "Finn", "Greta", "Hugo", "Ida"),
    *("Jory", "Kit", "Lena", "Milo", "Nell", "Otto", "Pia", "Quill"),
)
