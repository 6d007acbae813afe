<question type="category"><category><text>$course$/top/{{ title }}/Problem {{ number }}</text></category></question>

